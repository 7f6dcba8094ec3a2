"""The flags of a HIP pass, apart from include folders and files."""

load("//toolchain/catalog/nvcc:defaults.bzl", "DEFAULTS")

# What nvcc accepts without a word. An older clang does not know them all.
_NVCC_LENIENCY = [
    # A function that falls off its end returns.
    "-fno-strict-return",
    "-Wno-c++11-narrowing",
    "-Wno-cuda-compat",
    "-Wno-error=address-of-temporary",
    "-Wno-error=parentheses",
    "-Wno-error=return-mismatch",
    "-Wno-implicit-const-int-float-conversion",
    "-Wno-missing-template-arg-list-after-template-kw",
    "-Wno-pass-failed",
    "-Wno-register",
    "-Wno-reserved-user-defined-literal",
    "-Wno-unknown-warning-option",
    "-Wno-vla-cxx-extension",
]

# Clang's -ffast-math also assumes that no value is NaN or infinite, which nvcc's does not.
_FAST_MATH = ["-fno-math-errno", "-fgpu-flush-denormals-to-zero", "-fno-hip-fp32-correctly-rounded-divide-sqrt"]

# ThreadSanitizer's calls without its runtime: toolchain/cpu/check/host.cc answers them.
_SHOW_HOST_ACCESSES = [
    "-fsanitize=thread",
    "-fno-sanitize-thread-atomics",
    "-fno-sanitize-thread-func-entry-exit",
    "-mllvm",
    "-tsan-distinguish-volatile",
]

# LLVM makes paths absolute with $PWD, and this spelling of it holds in every sandbox and on every machine.
STABLE_ROOT = "/proc/self/cwd"

# Every ROCm header wants it. HIP passes have it among their first flags, so that it is precompiled.
PLATFORM_MACRO = "__HIP_PLATFORM_AMD__"

def compat_defines(hip_ctx, compat, cuda_arch = DEFAULTS["cuda_arch"], cuda_version = DEFAULTS["cuda_version"], fast_math = False):
    """Returns the macros that tell the compat headers a target's attributes.

    Args:
        hip_ctx: see toolchain/context.bzl.
        compat: the attribute.
        cuda_arch: the attribute.
        cuda_version: the attribute.
        fast_math: the attribute.

    Returns:
        A list of NAME=VALUE.
    """
    if compat == "off":
        return ["RULES_HIP_COMPAT_OFF=1"]
    defines = []
    if compat == "native":
        defines.append("RULES_HIP_COMPAT_NATIVE=1")
        defines.append("RULES_HIP_WAVE_SIZE=%d" % hip_ctx.hip.wave if hip_ctx.hip.wave else "RULES_HIP_MIXED_WAVES=1")
    if cuda_arch != DEFAULTS["cuda_arch"]:
        defines.append("RULES_HIP_CUDA_ARCH=%d" % cuda_arch)
    if cuda_version != DEFAULTS["cuda_version"]:
        defines.append("RULES_HIP_CUDA_VERSION=%d" % cuda_version)
    if fast_math:
        defines.append("RULES_HIP_FAST_MATH=1")
    return defines

def sanitizer_flags(hip_ctx):
    """Returns the flags, GNU style, that instrument host code and let reports name its lines."""
    lines = ["-gdwarf-4", "-g1"] if hip_ctx.backend.name == "cpu" and hip_ctx.mode != "dbg" else []
    return ["-fsanitize=address", "-fno-omit-frame-pointer", "-g1"] if hip_ctx.sanitize == "address" else lines

def prelude_flags(hip_ctx, compat):
    """Returns the flags that put the compat headers before the source."""
    return [] if compat == "off" else hip_ctx.style.force_include("rules_hip/prelude.h")

def pass_flags(hip_ctx, target, compat, fast_math = False):
    """Returns the flags that a pass and its precompiled header have in common, before the user's.

    Args:
        hip_ctx: see toolchain/context.bzl.
        target: a parsed target ID, or None for the host pass, which is the same for all of them.
        compat: the attribute.
        fast_math: the attribute.

    Returns:
        A list of flags in the platform's style.
    """
    sdk = hip_ctx.sdk
    flags = [
        "-no-canonical-prefixes",
        "-ffile-compilation-dir=.",
        "-resource-dir=" + sdk.resource_dir,
        "--rocm-path=" + sdk.include_dir.removesuffix("/include"),
        "--hip-version=" + sdk.hip_version,
        # The default ID is a hash of the absolute path.
        "-fuse-cuid=none",
        "-D" + PLATFORM_MACRO,
    ]
    if compat != "off":
        flags += ["-DRULES_HIP_PRELUDE=1"] + _NVCC_LENIENCY
    if hip_ctx.rdc:
        flags.append("-fgpu-rdc")
    if hip_ctx.sanitize == "address":
        # GCC's sanitizer runtime gives no line in a function that clang's line tables leave unnamed.
        flags.append("-fdebug-info-for-profiling")
    if target:
        flags += ["--cuda-device-only", "--offload-arch=" + target.id, "--rocm-device-lib-path=" + sdk.bitcode_dir]
        if fast_math:
            flags += _FAST_MATH
    else:
        flags += ["--cuda-host-only", "-nogpulib"] + sanitizer_flags(hip_ctx)
        if hip_ctx.sanitize == "check" and hip_ctx.backend.name == "cpu":
            flags += _SHOW_HOST_ACCESSES
    return hip_ctx.style.compile_flags(hip_ctx) + hip_ctx.style.mode_flags(hip_ctx.mode, target != None) + hip_ctx.style.raw(flags)

def sdk_environment(sdk):
    """Returns what the SDK's tools need in their environment, whatever the target platform."""
    return {
        # Some of the tools' libraries have no run path, and a remote worker may have no copy of its own.
        "LD_LIBRARY_PATH": sdk.clang.executable.dirname.removesuffix("bin") + "lib",
        "PWD": STABLE_ROOT,
    }

def tool_environment(hip_ctx):
    """Returns the environment of an action that runs one of the SDK's tools."""
    return hip_ctx.style.environment(hip_ctx) | sdk_environment(hip_ctx.sdk)

def header_inputs(hip_ctx):
    """Returns the depsets of the files that every HIP pass reads."""
    return [hip_ctx.sdk.resource_headers, hip_ctx.sdk.components["hip"].headers, hip_ctx.cc.toolchain.all_files]
