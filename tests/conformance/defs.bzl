"""Declares a conformance program."""

load("//rules:defs.bzl", "hip_test")
load("//tests/support:variants.bzl", "cpu_test")

def conformance_test(name, cpu_archs = ["gfx90a"], check_in_ci = False, copts = [], deps = [], **kwargs):
    """A hip_test that must build without a warning, and its runs on the CPU device.

    Args:
        name: the hip_test's name. A run on the CPU device is NAME_ARCH.
        cpu_archs: what the CPU device behaves as, one run each. Empty for a library that the CPU device lacks.
        check_in_ci: whether NAME_checked, the run under --config=check, is among `//...`. Each is a build of its own.
        copts: as for hip_test.
        deps: as for hip_test.
        **kwargs: the other attributes of hip_test.
    """
    hip_test(
        name = name,
        size = "small",
        # The warnings are there to find faults in our headers.
        copts = copts + select({"//rules/arch:amd": ["-Wall", "-Wextra", "-Werror"], "//rules/arch:nvidia": []}),
        expected_output = "(?m)^0 failures$",
        deps = deps + ["//tests/conformance:expect"],
        **kwargs
    )
    for arch in cpu_archs:
        cpu_test(name = "%s_%s" % (name, arch), size = "small", arch = arch, tags = kwargs.get("tags", []), test = name)
    if cpu_archs:
        tags = kwargs.get("tags", []) + ([] if check_in_ci else ["manual"])
        cpu_test(name = name + "_checked", arch = cpu_archs[0], sanitize = "check", tags = depset(tags).to_list(), test = name)
