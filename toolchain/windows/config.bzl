"""The C++ toolchain that builds for Windows from Linux."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "action_config", "artifact_name_pattern", "tool")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("//toolchain:failing_file.bzl", "failing_file")
load("//toolchain:providers.bzl", "RocmSdkInfo")
load(":features.bzl", "COMPILE_ACTIONS", "LINK_ACTIONS", "cross_features")
load(":sysroot.bzl", "PARTS")

_SDK_TYPE = "//toolchain:sdk_type"

current_sdk = rule(
    implementation = lambda ctx: [ctx.toolchains[_SDK_TYPE].sdk],
    doc = "The SDK for this configuration's platform.",
    provides = [RocmSdkInfo],
    toolchains = [_SDK_TYPE],
)

# Always the SDK for Linux. Releases of Bazel differ on the configuration of a cc_toolchain's files.
_LINUX_SDK = {"_sdk": attr.label(default = ":sdk", cfg = "exec")}

_EXTENSIONS = {
    "alwayslink_static_library": ".lo.lib",
    "dynamic_library": ".dll",
    "executable": ".exe",
    "interface_library": ".if.lib",
    "object_file": ".obj",
    "static_library": ".lib",
}

def _problem(sdk):
    if not sdk.missing and "lld-link" not in sdk.tools:
        return "the compiler for %s has no lld-link beside it. Make one, as a link to its lld." % sdk.root
    return sdk.missing

def _cross_tools_impl(ctx):
    sdk = ctx.attr._sdk[RocmSdkInfo]
    if _problem(sdk):
        files = depset([failing_file(ctx, "missing", _problem(sdk))])
    elif ctx.attr.tool == "compiler":
        files = depset(transitive = [sdk.clang.files, sdk.resource_headers])
    else:
        files = sdk.tools["lld-link"].files
    return [DefaultInfo(files = files)]

cross_tools = rule(
    implementation = _cross_tools_impl,
    doc = "The files of one of the SDK's tools.",
    attrs = _LINUX_SDK | {"tool": attr.string(mandatory = True, values = ["compiler", "linker"])},
)

def _cross_config_impl(ctx):
    sdk = ctx.attr._sdk[RocmSdkInfo]
    if _problem(sdk):
        # No action gets as far as running it, since one of its inputs reports the problem.
        compiler, linker = tool(path = "missing"), tool(path = "missing")
        llvm = "missing"
    else:
        compiler, linker = tool(tool = sdk.clang.executable), tool(tool = sdk.tools["lld-link"].executable)
        llvm = sdk.resource_dir.removesuffix("/resource")
    tools = {action: compiler for action in COMPILE_ACTIONS}
    tools |= {action: linker for action in LINK_ACTIONS + [ACTION_NAMES.cpp_link_static_library]}
    includes, libraries = [["%s/%s/%s" % (ctx.file.sysroot.dirname, kind, part) for part in PARTS[kind]] for kind in ["include", "lib"]]
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        action_configs = [action_config(action_name = action, enabled = True, tools = [each]) for action, each in tools.items()],
        artifact_name_patterns = [
            artifact_name_pattern(category_name = category, extension = extension, prefix = "")
            for category, extension in _EXTENSIONS.items()
        ],
        compiler = "clang-cl",
        features = cross_features(includes = includes, libraries = libraries, llvm = llvm),
        target_cpu = "x64_windows",
        target_libc = "msvcrt",
        target_system_name = "x86_64-pc-windows-msvc",
        toolchain_identifier = "rules_hip_windows_cross",
    )

cross_config = rule(
    implementation = _cross_config_impl,
    doc = "The configuration of the cc_toolchain.",
    attrs = _LINUX_SDK | {"sysroot": attr.label(doc = "A file at the root of the sysroot's repository.", allow_single_file = True, mandatory = True)},
)
