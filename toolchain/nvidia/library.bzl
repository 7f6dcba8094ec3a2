"""NVIDIA's own libraries, which stand behind the targets of //cuda when that is the vendor."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//toolchain:failing_file.bzl", "failing_file")
load("//toolchain:hip_toolchain.bzl", "TOOLCHAIN_TYPE")
load("//toolchain:linking.bzl", "elf_link", "link_part", "merge_link_parts")

# What a target of //cuda links with. The others are headers alone.
NVIDIA_LIBRARIES = {
    "cublas": ["cublas"],
    "cublaslt": ["cublasLt"],
    "cufft": ["cufft"],
    "curand": ["curand"],
    "cusolver": ["cusolver"],
    "cusparse": ["cusparse"],
    "nccl": ["nccl"],
    "nvml": ["nvidia-ml"],
    "nvrtc": ["nvrtc"],
    "runtime": ["cudadevrt", "cudart", "cuda"],
}

def _headers(ctx, toolkit):
    if not ctx.attr.has_headers:
        return {}
    if toolkit.missing:
        return dict(headers = depset([failing_file(ctx, "missing.h", toolkit.missing)]))
    folders = [toolkit.folder + "/" + folder for folder in ["include", "include/cccl", "nccl"]]
    return dict(headers = toolkit.headers, system_includes = depset(folders))

def _link(ctx, toolkit, name):
    library = toolkit.libraries.get(name)
    if not library:
        message = "the CUDA toolkit at %s lacks lib%s. Install it there, or choose another toolkit with CUDA_PATH." % (toolkit.root, name)
        return link_part(files = [failing_file(ctx, name + ".missing", message)])
    if library.link_only:
        return link_part(files = [library.link_only], flags = ["-Wl,--push-state,--as-needed", library.link_only.path, "-Wl,--pop-state"])
    return elf_link(ctx, library.shared_library, library.data)

def _nvidia_library_impl(ctx):
    hip = ctx.toolchains[TOOLCHAIN_TYPE].hip
    names = [] if hip.sdk.missing else ctx.attr.libraries
    parts = [_link(ctx, hip.sdk, name) for name in names]
    if ctx.attr.has_headers:
        # NVTX's headers open the profiler's library.
        parts.append(link_part(flags = ["-ldl"] + (["-fsanitize=address"] if hip.sanitize == "address" else [])))
    shipped = [library for library in [hip.sdk.libraries.get(name) for name in names] if library and library.shared_library]
    own = CcInfo(
        compilation_context = cc_common.create_compilation_context(**_headers(ctx, hip.sdk)),
        linking_context = merge_link_parts(ctx.label, parts),
    )
    files = depset([library.shared_library for library in shipped], transitive = [library.data for library in shipped])
    return [
        cc_common.merge_cc_infos(direct_cc_infos = [own], cc_infos = [dep[CcInfo] for dep in ctx.attr.deps]),
        DefaultInfo(runfiles = ctx.runfiles(transitive_files = files).merge_all([dep[DefaultInfo].default_runfiles for dep in ctx.attr.deps])),
    ]

nvidia_library = rule(
    implementation = _nvidia_library_impl,
    attrs = {
        "deps": attr.label_list(providers = [CcInfo]),
        "has_headers": attr.bool(doc = "Whether this is the runtime, which brings the headers of all the others."),
        "libraries": attr.string_list(doc = "By the name that -l takes."),
    },
    fragments = ["cpp"],
    provides = [CcInfo],
    toolchains = [TOOLCHAIN_TYPE] + use_cc_toolchain(),
)
