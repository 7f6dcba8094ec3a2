"""Declares a library's test programs."""

load("//rules:defs.bzl", "hip_test")
load("//tests/support:variants.bzl", "cpu_test")

def mistakes_test(name, mistakes, **kwargs):
    """A program that makes the mistake that $MISTAKE names, and a test of the CPU device's report of each.

    Args:
        name: the hip_test's name. A run on the CPU device is NAME_MISTAKE.
        mistakes: by name, a regular expression for the report.
        **kwargs: the other attributes of hip_test.
    """
    hip_test(name = name, tags = ["manual"], **kwargs)
    for mistake, report in mistakes.items():
        cpu_test(name = "%s_%s" % (name, mistake), size = "small", env = {"MISTAKE": mistake}, expect_failure = report, test = name)
