"""Puts what compiles a module into a program's runfiles."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//toolchain:context.bzl", "hip_context")
load("//toolchain:hip_toolchain.bzl", "TOOLCHAIN_TYPE")
load("//toolchain:module.bzl", "write_recipe")

visibility("private")

# The program's own options come at run time, and so rule out a precompiled header.
_OPTIONS = struct(
    compat = "warp32",
    compat_defines = [],
    copts = [],
    cxxopts = [],
    fast_math = False,
    hipopts = [],
    inputs = [],
    local_defines = [],
    precompiles = False,
)

def _run_time_compiler_impl(ctx):
    hip = ctx.toolchains[TOOLCHAIN_TYPE].hip
    if hip.sdk.missing:
        return []
    recipe = write_recipe(hip_context(ctx, hip), ctx.attr.headers[CcInfo].compilation_context, _OPTIONS)

    # Each file keeps the path that it has in an action, so the recipe holds as it is.
    files = {file.path: file for file in recipe.inputs.to_list()} | {"driver": hip.driver, "recipe.json": recipe.file}
    return [DefaultInfo(runfiles = ctx.runfiles(root_symlinks = {"rules_hip_nvrtc/" + path: file for path, file in files.items()}))]

run_time_compiler = rule(
    implementation = _run_time_compiler_impl,
    attrs = {"headers": attr.label(doc = "What a source may include.", mandatory = True, providers = [CcInfo])},
    fragments = ["cpp"],
    toolchains = [TOOLCHAIN_TYPE] + use_cc_toolchain(),
)
