"""Declares the runs of a broken program."""

load("//tests/support:variants.bzl", "cpu_test")

def fault_at(kind, file, lines):
    """Returns a pattern for the report of a fault that names some lines of a file, in their order."""
    return r"(?s)error \[%s\]" % kind + "".join([r".*%s:%d\b" % (file, line) for line in lines])

def fault_tests(name, by_default, **kwargs):
    """Runs a program under --config=check, and if it must fail `by_default`, without that too."""
    cpu_test(name = name + "_checked_test", size = "small", sanitize = "check", **kwargs)
    if by_default:
        cpu_test(name = name + "_test", size = "small", **kwargs)
