"""Builds the shared libraries that stand in for ROCm's on the CPU device."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//toolchain:hip_toolchain.bzl", "SDK_TYPE")
load("//toolchain/settings:transitions.bzl", "FLAG_LABELS", "original_flags")

visibility("//toolchain/cpu/...")

COPTS = [
    "-std=c++17",
    "-Wall",
    # HIP marks its older functions deprecated, and a stand-in has to define them.
    "-Wno-deprecated-declarations",
]

def runtime_part(name, deps = []):
    """The C++ files of a package, as a library that is built only as part of the runtime.

    Args:
        name: the library's name.
        deps: other parts.
    """
    cc_library(
        name = name,
        srcs = native.glob(["*.cc"]),
        hdrs = native.glob(["*.h"]),
        copts = COPTS + ["-fvisibility=hidden"],
        linkopts = ["-ldl", "-pthread"],
        tags = ["manual"],
        visibility = ["//toolchain/cpu:__subpackages__"],
        deps = deps,
        # Programs call functions that the runtime does not.
        alwayslink = True,
    )

def _sdk_source_impl(ctx):
    headers = ctx.attr.component[CcInfo].compilation_context.headers
    wanted = tuple(["/" + path for path in ctx.attr.headers])
    folders = [path for path in wanted if path.endswith("/")]
    args = ctx.actions.args()
    args.add("-kind", ctx.attr.kind)
    args.add("-type", ctx.attr.type)
    args.add("-handler", ctx.attr.handler)
    args.add("-out", ctx.outputs.out)
    args.add_all([header for header in headers.to_list() if header.path.endswith(wanted) or any([folder in header.path for folder in folders])])
    ctx.actions.run(
        arguments = [args],
        executable = ctx.executable._apigen,
        # All of them, since an SDK that lacks the component says so through one that fails to build.
        inputs = headers,
        mnemonic = "HipCpuApi",
        outputs = [ctx.outputs.out],
    )

sdk_source = rule(
    implementation = _sdk_source_impl,
    doc = "A source file that apigen derives from the SDK's headers.",
    attrs = {
        "component": attr.label(doc = "A `//rocm:*_headers` target.", mandatory = True, providers = [CcInfo]),
        "handler": attr.string(doc = "For stubs: the function in rules_hip::cpu that they call."),
        "headers": attr.string_list(doc = "The headers to read, as they are included, or their folder.", mandatory = True),
        "kind": attr.string(mandatory = True, values = ["names", "per_thread", "stubs"]),
        "out": attr.output(mandatory = True),
        "type": attr.string(doc = "The functions' result type, or the enum.", mandatory = True),
        "_apigen": attr.label(cfg = "exec", default = "//toolchain/cpu/runtime/apigen/cmd/apigen", executable = True),
    },
)

def _sdk_data_impl(ctx):
    sdk = ctx.toolchains[SDK_TYPE].sdk
    component = None if sdk.missing else sdk.components.get(ctx.attr.component)
    libraries = [file for file in component.data.to_list() if file.basename.startswith(ctx.attr.library)] if component else []
    if not libraries:
        ctx.actions.write(ctx.outputs.out, "")
        return
    args = ctx.actions.args().add("-kind", "data").add("-out", ctx.outputs.out).add(libraries[0]).add_all(ctx.attr.symbols)
    ctx.actions.run(
        arguments = [args],
        executable = ctx.executable._apigen,
        inputs = libraries[:1],
        mnemonic = "HipCpuData",
        outputs = [ctx.outputs.out],
        toolchain = None,
    )

sdk_data = rule(
    implementation = _sdk_data_impl,
    doc = "The bytes of some arrays in one of the SDK's libraries, or none if it lacks that.",
    attrs = {
        "component": attr.string(doc = "A component that loads the library.", mandatory = True),
        "library": attr.string(doc = "The start of its file name.", mandatory = True),
        "out": attr.output(mandatory = True),
        "symbols": attr.string_list(mandatory = True),
        "_apigen": attr.label(cfg = "exec", default = "//toolchain/cpu/runtime/apigen/cmd/apigen", executable = True),
    },
    toolchains = [SDK_TYPE],
)

_BAZEL_FLAGS = {
    "//command_line_option:compilation_mode": "opt",
    "//command_line_option:strip": "sometimes",
}

# No flag of ours changes these libraries, and Bazel names an output folder after the settings that differ from
# the command line's. With the flags as they were there, every build has the same folder, and so the same
# cached actions, for the libraries and for the tool that generates their sources.
_once = transition(
    implementation = lambda settings, _attr: original_flags(settings) | _BAZEL_FLAGS,
    inputs = FLAG_LABELS,
    outputs = FLAG_LABELS + _BAZEL_FLAGS.keys(),
)

def _stand_in_impl(ctx):
    cc_toolchain = find_cc_toolchain(ctx)
    library = cc_common.create_library_to_link(
        actions = ctx.actions,
        cc_toolchain = cc_toolchain,
        dynamic_library = ctx.file.library,
        dynamic_library_symlink_path = "rules_hip_cpu/" + ctx.file.library.basename,
        feature_configuration = cc_common.configure_features(ctx = ctx, cc_toolchain = cc_toolchain),
    )
    linker_input = cc_common.create_linker_input(owner = ctx.label, libraries = depset([library]))
    own = CcInfo(linking_context = cc_common.create_linking_context(linker_inputs = depset([linker_input])))
    return [
        cc_common.merge_cc_infos(direct_cc_infos = [own], cc_infos = [dep[CcInfo] for dep in ctx.attr.deps]),
        DefaultInfo(files = depset([ctx.file.library])),
    ]

_stand_in = rule(
    implementation = _stand_in_impl,
    attrs = {
        "deps": attr.label_list(providers = [CcInfo]),
        "library": attr.label(allow_single_file = True, cfg = _once, mandatory = True),
    },
    fragments = ["cpp"],
    provides = [CcInfo],
    toolchains = use_cc_toolchain(),
)

def stand_in_library(name, srcs, deps, needs = [], copts = [], local_defines = []):
    """An optimised shared library, built once whatever the flags, and the target that links a program to it.

    Args:
        name: the target for programs to depend on.
        srcs: as for cc_binary.
        deps: cc_library targets to link into the shared library.
        needs: other stand-ins, whose symbols it finds at run time.
        copts: as for cc_binary.
        local_defines: as for cc_binary.
    """
    library = "librules_hip_cpu_%s.so" % name
    cc_binary(
        name = library,
        srcs = srcs,
        copts = COPTS + copts,
        # Its threads and exit handlers outlast a dlclose.
        linkopts = ["-pthread", "-Wl,-z,nodelete", "-Wl,-soname," + library],
        linkshared = True,
        local_defines = local_defines,
        tags = ["manual"],
        deps = deps,
    )
    _stand_in(name = name, library = library, visibility = ["//:__subpackages__"], deps = needs)
