"""The rules that an SDK repository's BUILD file calls to describe its files.

The repository has one layout whatever the SDK's: include/, lib/, llvm/bin/, llvm/lib/, llvm/resource/, bitcode/.
"""

load("@bazel_skylib//lib:paths.bzl", "paths")
load("//toolchain:providers.bzl", "RocmComponentInfo", "RocmSdkInfo")

_SEARCH = attr.label(doc = "How the SDK was looked for, for the doctor.", allow_single_file = True)

def _rocm_component_impl(ctx):
    return [RocmComponentInfo(
        data = depset(ctx.files.data),
        headers = depset(ctx.files.hdrs),
        import_library = ctx.file.import_library,
        name = ctx.attr.component,
        shared_library = ctx.file.shared_library,
    )]

rocm_component = rule(
    implementation = _rocm_component_impl,
    doc = "A component that the SDK has.",
    attrs = {
        "component": attr.string(doc = "Its name in toolchain/catalog/libraries/libraries.bzl.", mandatory = True),
        "data": attr.label_list(doc = "What the library loads at run time; on Windows, other DLLs too.", allow_files = True),
        "hdrs": attr.label_list(doc = "Its own headers. Those of hip include rules_hip/sdk_features.h.", allow_files = True),
        "import_library": attr.label(doc = "The .lib or .dll.a, on Windows.", allow_single_file = True),
        "shared_library": attr.label(doc = "Named as the loader asks for it, such as lib/libamdhip64.so.7.", allow_single_file = True),
    },
    provides = [RocmComponentInfo],
)

def _rocm_sdk_impl(ctx):
    path = lambda folder: paths.join(ctx.label.workspace_root, ctx.label.package, folder)
    tool_libraries = depset(ctx.files.tool_libraries)
    tool = lambda executable: struct(executable = executable, files = depset([executable], transitive = [tool_libraries]))
    components = [component[RocmComponentInfo] for component in ctx.attr.components]
    return [platform_common.ToolchainInfo(search = ctx.file.search, sdk = RocmSdkInfo(
        bitcode = depset(ctx.files.bitcode),
        bitcode_dir = path("bitcode"),
        builtins = ctx.file.builtins,
        clang = tool(ctx.file.clang),
        components = {component.name: component for component in components},
        header_identifiers = {name: None for name in ctx.attr.header_identifiers.split(" ")},
        hip_version = ctx.attr.hip_version,
        include_dir = path("include"),
        lld = tool(ctx.file.lld),
        missing = None,
        openmp = ctx.file.openmp,
        resource_dir = path("llvm/resource"),
        resource_headers = depset(ctx.files.resource_headers),
        root = ctx.attr.root,
        runtime_loads = ctx.attr.runtime_loads,
        tools = {file.basename.removesuffix(".exe"): tool(file) for file in ctx.files.tools},
    ))]

rocm_sdk = rule(
    implementation = _rocm_sdk_impl,
    doc = "An SDK, as a toolchain of type @rules_hip//toolchain:sdk_type.",
    attrs = {
        "bitcode": attr.label_list(doc = "The device libraries, in bitcode/.", allow_files = True),
        "builtins": attr.label(doc = "clang_rt.builtins for the target platform, if the SDK has it.", allow_single_file = True),
        "clang": attr.label(doc = "llvm/bin/clang.", allow_single_file = True, mandatory = True),
        "components": attr.label_list(doc = "The components that are present.", providers = [RocmComponentInfo]),
        "header_identifiers": attr.string(
            doc = """Separated by spaces: every identifier, outside comments, in include/hip/ and in clang's HIP and
CUDA wrapper headers. Defining any other name cannot change what those headers mean.""",
        ),
        "hip_version": attr.string(doc = "MAJOR.MINOR.PATCH, for --hip-version.", mandatory = True),
        "lld": attr.label(doc = "llvm/bin/lld.", allow_single_file = True, mandatory = True),
        "openmp": attr.label(doc = "LLVM's OpenMP runtime, named as the loader asks for it, if the SDK has it.", allow_single_file = True),
        "resource_headers": attr.label_list(doc = "Clang's headers, in llvm/resource/include/.", allow_files = True),
        "root": attr.string(doc = "Where the SDK came from, for messages."),
        "runtime_loads": attr.bool(doc = "False if the host is known to lack what the HIP runtime needs.", default = True),
        "search": _SEARCH,
        "tool_libraries": attr.label_list(doc = "The shared libraries in llvm/lib/ that the tools load.", allow_files = True),
        "tools": attr.label_list(doc = "Other programs in llvm/bin/: opt, llvm-link, lld-link.", allow_files = True),
    },
)

def _missing_rocm_sdk_impl(ctx):
    return [platform_common.ToolchainInfo(search = ctx.file.search, sdk = RocmSdkInfo(missing = ctx.attr.message))]

missing_rocm_sdk = rule(
    implementation = _missing_rocm_sdk_impl,
    doc = "Stands where no usable SDK was found, so that only the targets that need one fail.",
    attrs = {
        "message": attr.string(doc = "The places tried, and what to do.", mandatory = True),
        "search": _SEARCH,
    },
)
