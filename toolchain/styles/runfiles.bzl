"""How a program on Linux finds the SDK's shared libraries."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("//toolchain:linking.bzl", "SOLIB_FOLDER")

def _locates_sdk(linker_input):
    return any([
        library.dynamic_library and library.dynamic_library.dirname.endswith("/" + SOLIB_FOLDER)
        for library in linker_input.libraries
    ])

def _without_libraries(linker_input):
    return cc_common.create_linker_input(
        owner = linker_input.owner,
        user_link_flags = linker_input.user_link_flags,
        additional_inputs = depset(linker_input.additional_inputs),
    )

def locate_sdk_in_runfiles(hip_ctx, linker_inputs, program, is_shared):
    """Makes an executable or a shared library load the SDK's libraries from its runfiles.

    rocBLAS and hipBLASLt look for their kernels beside themselves. Those lie in the runfiles, but cannot be put
    into Bazel's folder of shared libraries.

    Args:
        hip_ctx: see toolchain/context.bzl.
        linker_inputs: depset[LinkerInput] of its dependencies.
        program: its name.
        is_shared: whether it is a shared library.

    Returns:
        The depset to use instead.
    """
    everything = linker_inputs.to_list()
    locating = [each for each in everything if _locates_sdk(each)]
    if not locating:
        return linker_inputs
    kept = [_without_libraries(each) if _locates_sdk(each) else each for each in everything]
    library = locating[0].libraries[0].resolved_symlink_dynamic_library
    folder = library.short_path.removeprefix("../").rpartition("/")[0]

    # The executable lies beside its runfiles, or is a copy inside its own or another program's. Or those hold
    # only a link to it, as a local test's do: then $ORIGIN is its folder in bazel-out/CONFIGURATION/bin.
    depth = len([part for part in hip_ctx.label.package.split("/") + program.split("/") if part])
    to_execroot = "../" * (len(("bazel-out/CONFIGURATION/bin/" + hip_ctx.label.workspace_root).rstrip("/").split("/")) + depth - 1)
    places = [program.rpartition("/")[2] + ".runfiles/" + folder, "../" * depth + folder, to_execroot + library.dirname]
    if is_shared:
        # A program that links with it loads it through a link in _solib_CPU/NAME.
        places += ["../../../" + folder, "../../../../../" + library.dirname]
    flags = [flag for place in places for flag in ["-Xlinker", "-rpath", "-Xlinker", "$ORIGIN/" + place]]
    return depset(kept + [cc_common.create_linker_input(owner = hip_ctx.label, user_link_flags = flags)], order = "topological")
