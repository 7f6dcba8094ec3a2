"""OpenMP in the host code of CUDA files. Clang's code for it needs LLVM's runtime, which also serves GCC's."""

load(":linking.bzl", "library_to_link")

def _is_on(flags):
    return [flag for flag in flags if flag in ("-fopenmp", "-fno-openmp")][-1:] == ["-fopenmp"]

def openmp_flags(hip_ctx, flags, on_device):
    """Returns the flags that follow the user's in a pass.

    Args:
        hip_ctx: see toolchain/context.bzl.
        flags: the user's, GNU style.
        on_device: whether it is a device pass.

    Returns:
        A list of flags, GNU style.
    """
    if not _is_on(flags):
        return []
    if on_device:
        # As under nvcc, device code has the macro and ignores the pragmas.
        return ["-fno-openmp", "-D_OPENMP=201511"]
    if hip_ctx.style.links_openmp or hip_ctx.sdk.openmp:
        return []

    # A file without pragmas needs no runtime. The driver explains this error.
    return ["-fno-openmp", "-D_OPENMP=201511", "-Werror=source-uses-openmp"]

def openmp_libraries(ctx, hip_ctx, options):
    """Returns the libraries that a target's CUDA files need.

    As a library it comes before any -lgomp among the flags, so that a program has one runtime.

    Args:
        ctx: the rule context.
        hip_ctx: see toolchain/context.bzl.
        options: the target's attributes, expanded.

    Returns:
        A list of LibraryToLink.
    """
    runtime = getattr(hip_ctx.sdk, "openmp", None)
    if not runtime or not _is_on(hip_ctx.cc.copts + options.copts + options.cxxopts + options.hipopts):
        return []
    return [library_to_link(ctx, dynamic_library = runtime)]
