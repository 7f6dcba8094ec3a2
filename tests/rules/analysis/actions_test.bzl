"""Checks the actions that hip_library declares. Nothing here is compiled, so the sources need not exist."""

load("@bazel_skylib//lib:unittest.bzl", "analysistest", "asserts")
load("//rules:defs.bzl", "hip_library", "hip_test")

_SETTINGS = {
    str(Label("//rules:archs")): ["gfx90a:xnack+", "gfx1100"],
    str(Label("//rules:device")): "gpu",
    str(Label("//rules:pch")): True,
    "//command_line_option:compilation_mode": "fastbuild",
}

def _actions(env, mnemonic):
    return [action for action in analysistest.target_actions(env) if action.mnemonic == mnemonic]

def _flags_test_impl(ctx):
    env = analysistest.begin(ctx)
    actions = _actions(env, ctx.attr.mnemonic)
    asserts.equals(env, ctx.attr.count, len(actions), "the number of %s actions" % ctx.attr.mnemonic)
    for action in actions:
        line = " ".join(action.argv)
        inputs = " ".join([file.path for file in action.inputs.to_list()])
        for text, present, absent in [(line, ctx.attr.has, ctx.attr.lacks), (inputs, [], ctx.attr.does_not_stage)]:
            for part in present:
                asserts.true(env, part in text, "%r is missing from: %s" % (part, text))
            for part in absent:
                asserts.false(env, part in text, "%r should not be in: %s" % (part, text))
    return analysistest.end(env)

_ATTRS = {
    "count": attr.int(default = 2),
    "does_not_stage": attr.string_list(),
    "has": attr.string_list(),
    "lacks": attr.string_list(),
    "mnemonic": attr.string(default = "HipDeviceCompile"),
}

_fastbuild_test = analysistest.make(_flags_test_impl, attrs = _ATTRS, config_settings = _SETTINGS)
_dbg_test = analysistest.make(_flags_test_impl, attrs = _ATTRS, config_settings = _SETTINGS | {"//command_line_option:compilation_mode": "dbg"})
_opt_test = analysistest.make(_flags_test_impl, attrs = _ATTRS, config_settings = _SETTINGS | {"//command_line_option:compilation_mode": "opt"})
_wave64_test = analysistest.make(_flags_test_impl, attrs = _ATTRS, config_settings = _SETTINGS | {str(Label("//rules:archs")): ["gfx90a", "gfx942"]})
_no_pch_test = analysistest.make(_flags_test_impl, attrs = _ATTRS, config_settings = _SETTINGS | {str(Label("//rules:pch")): False})

def _error_test_impl(ctx):
    env = analysistest.begin(ctx)
    asserts.expect_failure(env, ctx.attr.message)
    return analysistest.end(env)

_error_test = analysistest.make(_error_test_impl, attrs = {"message": attr.string()}, expect_failure = True)

_HOST = dict(mnemonic = "HipHostCompile", count = 1)
_SHARED_PCH = dict(has = ["/toolchain/_hip_pch/"])
_OWN_PCH = dict(has = ["/tests/rules/analysis/_hip_pch/"])
_NO_PCH = dict(has = ["-include rules_hip/prelude.h"], lacks = ["-include-pch"])

# Name: (the test rule, the library's attributes, the test's attributes).
_CASES = {
    "arch_select": (_wave64_test, dict(local_defines = select({"//rules/arch:gfx942": ["MI300"], "//rules/arch:gfx1100": ["RDNA"]})), dict(has = ["-DMI300"])),
    "claims": (_fastbuild_test, dict(cuda_arch = 700, cuda_version = 0), dict(has = ["CUDA_ARCH=700", "CUDA_VERSION=0"])),
    "dbg": (_dbg_test, {}, dict(has = ["-O0 -g"])),
    "device_is_optimised": (_fastbuild_test, {}, dict(has = ["--cuda-device-only", "-O3"], lacks = ["NDEBUG", "FORTIFY"], does_not_stage = ["hipblas", "rocprim", ".go"])),
    "fast_math": (_fastbuild_test, dict(fast_math = True), dict(has = ["-fno-math-errno"], lacks = ["-ffast-math"])),
    "hipopts_skip_host_files": (_fastbuild_test, dict(srcs = ["a.cc"], hipopts = ["-mx"]), dict(mnemonic = "CppCompile", count = 1, has = ["-std=gnu++17"], lacks = ["-mx", "prelude"])),
    "host_knows_no_arch": (_fastbuild_test, {}, _HOST | dict(has = ["--cuda-host-only"], lacks = ["gfx", "-O3"], does_not_stage = ["bitcode/", ".hsaco"])),
    "native_mixed_waves": (_fastbuild_test, dict(compat = "native"), _HOST | dict(has = ["MIXED_WAVES"], lacks = ["WAVE_SIZE"])),
    "native_one_wave": (_wave64_test, dict(compat = "native"), _HOST | dict(has = ["WAVE_SIZE=64"])),
    "off": (_no_pch_test, dict(compat = "off"), dict(lacks = ["prelude", "toolchain/compat"], does_not_stage = ["toolchain/compat"])),
    "opt": (_opt_test, {}, _HOST | dict(has = ["-O2", "-DNDEBUG"])),
    "pch_after_forced_include": (_fastbuild_test, dict(copts = ["-include first.h"]), _NO_PCH),
    "pch_after_header_macro": (_fastbuild_test, dict(defines = ["__HIP_NO_HALF_OPERATORS__"]), _OWN_PCH),
    "pch_after_ndebug": (_fastbuild_test, dict(copts = ["-DNDEBUG"]), _OWN_PCH),
    "pch_after_own_header": (_fastbuild_test, dict(hdrs = ["inc/mine.h"], includes = ["inc"]), _SHARED_PCH),
    "pch_after_own_macro": (_fastbuild_test, dict(defines = ["ENABLE_MY_FEATURE"], copts = ["-Wall"]), _SHARED_PCH),
    "pch_after_shadowing_header": (_fastbuild_test, dict(hdrs = ["inc/math.h"], includes = ["inc"]), _NO_PCH),
    "pch_after_standard": (_fastbuild_test, dict(cxxopts = ["-std=c++20"]), _OWN_PCH),
    "pch_flag": (_no_pch_test, {}, _NO_PCH),
    "wave_select": (_fastbuild_test, dict(local_defines = select({"//rules/arch:wave_mixed": ["BOTH"], "//rules/arch:wave64": ["WIDE"]})), dict(has = ["-DBOTH"])),
    "wrong_as_hip": (_error_test, dict(as_hip = ["other.cc"]), dict(message = "other.cc is not a C or C++ source in srcs")),
    "wrong_cuda_arch": (_error_test, dict(cuda_arch = 80), dict(message = "800 for sm_80")),
    "wrong_define": (_error_test, dict(defines = ["A=two words"]), dict(message = "single quotes")),
    "wrong_include": (_error_test, dict(includes = ["../../../.."]), dict(message = "outside the repository")),
}

# Name: (the attributes of a hip_test, what its passes have under -c opt).
_OPTIMISED_TESTS = {
    "assert_is_live": ({}, dict(has = ["-UNDEBUG"])),
    "assert_is_off_when_asked": (dict(local_defines = ["NDEBUG"]), dict(lacks = ["-UNDEBUG"])),
}

def actions_test_suite(name):
    """Declares a library and a test for each case.

    Args:
        name: the suite's name.
    """
    for case, (test, library, expected) in _CASES.items():
        hip_library(name = case, tags = ["manual"], **(dict(srcs = ["a.cu"]) | library))
        test(name = case + "_test", size = "small", target_under_test = case, **expected)
    for case, (attributes, expected) in _OPTIMISED_TESTS.items():
        hip_test(name = case, srcs = ["a.cu"], tags = ["manual"], **attributes)
        _opt_test(name = case + "_test", size = "small", target_under_test = case + ".bin.lib", **expected)
    native.test_suite(name = name, tests = [case + "_test" for case in _CASES | _OPTIMISED_TESTS])
