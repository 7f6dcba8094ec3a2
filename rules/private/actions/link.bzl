"""Makes a target's objects into a library for the host link."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")

# The folder, in Bazel's folder of shared libraries, that has all of the SDK's side by side, as they expect.
SOLIB_FOLDER = "rules_hip_rocm"

_OBJECTS = ["o", "obj"]
_ARCHIVES = ["a", "lib"]

def is_prebuilt(file):
    """Tells whether a file in `srcs` is an object or a library."""
    return file.extension in _OBJECTS + _ARCHIVES + ["so"] or ".so." in file.basename

def _prebuilt_library(unit, file, alwayslink):
    kind = dict(static_library = file, alwayslink = alwayslink) if file.extension in _ARCHIVES else dict(dynamic_library = file)
    return cc_common.create_library_to_link(
        actions = unit.actions,
        cc_toolchain = unit.cc.toolchain,
        feature_configuration = unit.cc.features,
        **kind
    )

def link_library(unit, *, host_outputs, objects, prebuilt, extra_inputs, flags, alwayslink, shared, dependencies):
    """Declares the archive, and the shared library where the cc rules would make one.

    Args:
        unit: see unit.bzl.
        host_outputs: the CcCompilationOutputs of the host compiler.
        objects: list[File], position-independent.
        prebuilt: list[File] for which is_prebuilt holds.
        extra_inputs: list[File] for the final link.
        flags: list[str] for the final link.
        alwayslink: the attribute.
        shared: whether a shared library may be made.
        dependencies: depset[LinkerInput].

    Returns:
        A struct of the `linking_context`, and the `files` to build by default.
    """
    objects = objects + [file for file in prebuilt if file.extension in _OBJECTS]

    # The objects serve as both kinds, so they join whichever kinds the host toolchain makes in this mode.
    has_pic = cc_common.is_enabled(feature_configuration = unit.cc.features, feature_name = "supports_pic")
    outputs = cc_common.merge_compilation_outputs(compilation_outputs = [
        host_outputs,
        cc_common.create_compilation_outputs(objects = depset(objects), pic_objects = depset(objects if has_pic else [])),
    ])
    libraries = []
    files = []
    if outputs.objects or outputs.pic_objects:
        _, linked = cc_common.create_linking_context_from_compilation_outputs(
            name = unit.label.name,
            actions = unit.actions,
            cc_toolchain = unit.cc.toolchain,
            feature_configuration = unit.cc.features,
            compilation_outputs = outputs,
            alwayslink = alwayslink,
            disallow_dynamic_library = not (shared and has_pic),
        )
        library = linked.library_to_link
        libraries.append(library)
        files = [file for file in [library.static_library or library.pic_static_library] if file]
    libraries += [_prebuilt_library(unit, file, alwayslink) for file in prebuilt if file.extension not in _OBJECTS]

    own = cc_common.create_linker_input(
        owner = unit.label,
        libraries = depset(libraries),
        user_link_flags = flags,
        additional_inputs = depset(extra_inputs),
    )
    linker_inputs = depset([own], transitive = [dependencies], order = "topological")
    return struct(files = files, linking_context = cc_common.create_linking_context(linker_inputs = linker_inputs))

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

def locate_sdk_in_runfiles(unit, linker_inputs, program):
    """Makes an executable load the SDK's libraries from its runfiles.

    rocBLAS and hipBLASLt look for their kernels beside themselves. Those lie in the runfiles, but cannot be put
    into Bazel's folder of shared libraries.

    Args:
        unit: see unit.bzl.
        linker_inputs: depset[LinkerInput] of the executable's dependencies.
        program: the executable's name.

    Returns:
        The depset to use instead.
    """
    everything = linker_inputs.to_list()
    if not any([_locates_sdk(each) for each in everything]):
        return linker_inputs
    kept = [_without_libraries(each) if _locates_sdk(each) else each for each in everything]
    library = unit.sdk.components["hip"].shared_library
    folder = library.short_path.removeprefix("../").rpartition("/")[0]

    # The executable lies beside its runfiles, or is a copy inside its own or another program's. Or those hold
    # only a link to it, as a local test's do: then $ORIGIN is its folder in bazel-out/CONFIGURATION/bin.
    depth = len([part for part in unit.label.package.split("/") + program.split("/") if part])
    to_execroot = "../" * (len(("bazel-out/CONFIGURATION/bin/" + unit.label.workspace_root).rstrip("/").split("/")) + depth - 1)
    places = [program.rpartition("/")[2] + ".runfiles/" + folder, "../" * depth + folder, to_execroot + library.dirname]
    flags = [flag for place in places for flag in ["-Xlinker", "-rpath", "-Xlinker", "$ORIGIN/" + place]]
    return depset(kept + [cc_common.create_linker_input(owner = unit.label, user_link_flags = flags)], order = "topological")
