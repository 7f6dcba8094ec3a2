"""Makes a target's objects into a library for the host link."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")

_OBJECTS = ["o", "obj"]
_ARCHIVES = ["a", "lib"]

def is_prebuilt(file):
    """Tells whether a file in `srcs` is an object or a library."""
    return file.extension in _OBJECTS + _ARCHIVES + ["so"] or ".so." in file.basename

def _prebuilt_library(hip_ctx, file, alwayslink):
    kind = dict(static_library = file, alwayslink = alwayslink) if file.extension in _ARCHIVES else dict(dynamic_library = file)
    return cc_common.create_library_to_link(
        actions = hip_ctx.actions,
        cc_toolchain = hip_ctx.cc.toolchain,
        feature_configuration = hip_ctx.cc.features,
        **kind
    )

def _run_paths_from_link(libraries):
    """Returns the flags by which a shared library finds others when it is loaded through its link in _solib_CPU/NAME."""
    folders = [
        library.dynamic_library.dirname.partition("/_solib_")[2].partition("/")[2]
        for library in libraries
        if library.dynamic_library and library.dynamic_library.extension != "dll" and not (library.static_library or library.pic_static_library)
    ]
    return [flag for folder in depset(folders).to_list() if folder for flag in ["-Xlinker", "-rpath", "-Xlinker", "$ORIGIN/../" + folder]]

def link_library(hip_ctx, *, host_outputs, objects, prebuilt, runtimes, extra_inputs, flags, alwayslink, shared, into_shared, dependencies):
    """Declares the archive, and the shared library where the cc rules would make one.

    Args:
        hip_ctx: see toolchain/context.bzl.
        host_outputs: the CcCompilationOutputs of the host compiler.
        objects: list[File], position-independent.
        prebuilt: list[File] for which is_prebuilt holds.
        runtimes: list[LibraryToLink] that the objects call.
        extra_inputs: list[File] for the final link.
        flags: list[str] for the final link.
        alwayslink: the attribute.
        shared: whether a shared library may be made.
        into_shared: whether it is the whole of a hip_binary with linkshared.
        dependencies: depset[LinkerInput].

    Returns:
        A struct of the `linking_context`, and the `files` to build by default.
    """
    objects = objects + [file for file in prebuilt if file.extension in _OBJECTS]

    # The objects serve as both kinds, so they join whichever kinds the host toolchain makes in this mode.
    has_pic = cc_common.is_enabled(feature_configuration = hip_ctx.cc.features, feature_name = "supports_pic")
    outputs = cc_common.merge_compilation_outputs(compilation_outputs = [
        host_outputs,
        cc_common.create_compilation_outputs(objects = depset(objects), pic_objects = depset(objects if has_pic else [])),
    ])
    libraries = []
    files = []
    if outputs.objects or outputs.pic_objects:
        _, linked = cc_common.create_linking_context_from_compilation_outputs(
            name = hip_ctx.label.name,
            actions = hip_ctx.actions,
            cc_toolchain = hip_ctx.cc.toolchain,
            feature_configuration = hip_ctx.cc.features,
            compilation_outputs = outputs,
            alwayslink = alwayslink,
            disallow_dynamic_library = not (shared and has_pic),
        )
        library = linked.library_to_link
        libraries.append(library)
        files = [file for file in [library.static_library or library.pic_static_library] if file]
    libraries += [_prebuilt_library(hip_ctx, file, alwayslink) for file in prebuilt if file.extension not in _OBJECTS] + runtimes
    if into_shared:
        flags = flags + _run_paths_from_link(libraries + [library for each in dependencies.to_list() for library in each.libraries])

    own = cc_common.create_linker_input(
        owner = hip_ctx.label,
        libraries = depset(libraries),
        user_link_flags = flags,
        additional_inputs = depset(extra_inputs),
    )
    linker_inputs = depset([own], transitive = [dependencies], order = "topological")
    return struct(files = files, linking_context = cc_common.create_linking_context(linker_inputs = linker_inputs))
