"""A user's own macro over the rules."""

load("@rules_hip//rules:defs.bzl", "hip_test")

def small_test(name, **kwargs):
    hip_test(name = name, size = "small", **kwargs)
