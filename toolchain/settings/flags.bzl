"""The flags under @rules_hip//rules."""

def _flag(default, doc, values = []):
    return struct(default = default, doc = doc, values = values)

FLAGS = {
    "archs": _flag(
        ["native"],
        "Target IDs separated by commas, such as `gfx90a:xnack+,gfx1151` or, for [NVIDIA](nvidia.md), `sm_80,sm_90`. `native` is the host's GPUs, or gfx90a if it has none.",
    ),
    "device": _flag(
        "gpu",
        "Where kernels run. `cpu` behaves as the first of `archs`.",
        ["gpu", "cpu"],
    ),
    "gpu_tests": _flag(
        "auto",
        "With `auto`, a test for which the host has too few matching GPUs is built and reported SKIPPED. With `always` it runs, and fails without them. With `launcher` it runs on whatever device the launcher brings.",
        ["auto", "always", "launcher"],
    ),
    "launcher": _flag(
        "",
        "A command under which each test's program runs, such as a profiler, a sanitizer or an emulator.",
    ),
    "pch": _flag(
        True,
        "Whether to precompile the HIP and CUDA headers. The outputs are the same either way.",
    ),
    "sanitize": _flag(
        "none",
        "`address` builds `hip_*` targets with AddressSanitizer: host code always, and kernels on the CPU device. `check` turns on all of the CPU device's own checks.",
        ["none", "address", "check"],
    ),
}
