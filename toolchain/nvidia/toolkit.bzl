"""The rules that the CUDA toolkit's repository calls to describe its files.

The repository has one layout whatever the toolkit's: bin/, include/, lib/, libdevice/, link/ and nccl/.
"""

CudaToolkitInfo = provider(
    doc = "NVIDIA's toolkit. It stands where the other back ends have a RocmSdkInfo.",
    fields = {
        "folder": "str: the repository, as an exec path.",
        "headers": "depset[File]",
        "libraries": "dict[str, ToolkitLibraryInfo]: by the name that -l takes.",
        "missing": "str or None: why there is no toolkit. If set, no other field is.",
        "nvcc": "File",
        "root": "str: where the toolkit came from.",
        "tools": "depset[File]: nvcc and all that it runs or reads, but for headers.",
        "version": "list[int]: major and minor.",
    },
)

ToolkitLibraryInfo = provider(
    doc = "One of the toolkit's libraries.",
    fields = {
        "data": "depset[File]: the libraries that it loads.",
        "link_only": "File or None: an archive, or the stub of a library that the machine brings.",
        "shared_library": "File or None: named as the loader asks for it.",
    },
)

def _toolkit_library_impl(ctx):
    return [ToolkitLibraryInfo(data = depset(ctx.files.data), link_only = ctx.file.link_only, shared_library = ctx.file.shared_library)]

toolkit_library = rule(
    implementation = _toolkit_library_impl,
    attrs = {
        "data": attr.label_list(allow_files = True),
        "link_only": attr.label(allow_single_file = True),
        "shared_library": attr.label(allow_single_file = True),
    },
    provides = [ToolkitLibraryInfo],
)

def _cuda_toolkit_impl(ctx):
    if ctx.attr.missing:
        return [CudaToolkitInfo(missing = ctx.attr.missing)]
    return [CudaToolkitInfo(
        folder = ctx.label.workspace_root,
        headers = depset(ctx.files.hdrs),
        libraries = {library.label.name: library[ToolkitLibraryInfo] for library in ctx.attr.libraries},
        missing = None,
        nvcc = ctx.file.nvcc,
        root = ctx.attr.root,
        tools = depset(ctx.files.tools),
        version = [int(number) for number in ctx.attr.version.split(".")],
    )]

cuda_toolkit = rule(
    implementation = _cuda_toolkit_impl,
    attrs = {
        "hdrs": attr.label_list(allow_files = True),
        "libraries": attr.label_list(providers = [ToolkitLibraryInfo]),
        "missing": attr.string(),
        "nvcc": attr.label(allow_single_file = True),
        "root": attr.string(),
        "tools": attr.label_list(allow_files = True),
        "version": attr.string(),
    },
    provides = [CudaToolkitInfo],
)
