"""Links programs with the libraries of an SDK or a toolkit."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")

# The folder, in Bazel's folder of shared libraries, that has all of the SDK's side by side, as they expect.
SOLIB_FOLDER = "rules_hip_sdk"

def library_to_link(ctx, **kwargs):
    """Calls cc_common.create_library_to_link with the rule's cc toolchain."""
    cc_toolchain = find_cc_toolchain(ctx)
    return cc_common.create_library_to_link(
        actions = ctx.actions,
        cc_toolchain = cc_toolchain,
        feature_configuration = cc_common.configure_features(ctx = ctx, cc_toolchain = cc_toolchain),
        **kwargs
    )

def link_part(libraries = [], flags = [], files = []):
    """Returns a part of a LinkerInput, with its field names."""
    return struct(libraries = libraries, user_link_flags = flags, additional_inputs = files)

def merge_link_parts(owner, parts):
    """Returns a LinkingContext with one input.

    cc_shared_library drops an input that has no library, or whose owner it did not meet among its dependencies.

    Args:
        owner: the target's Label.
        parts: results of link_part, or LinkerInputs.
    """
    return cc_common.create_linking_context(linker_inputs = depset([cc_common.create_linker_input(
        owner = owner,
        libraries = depset([library for part in parts for library in part.libraries]),
        user_link_flags = [flag for part in parts for flag in part.user_link_flags],
        additional_inputs = depset([file for part in parts for file in part.additional_inputs]),
    )]))

def elf_link(ctx, library, data):
    """Links a library only into programs that use it, and apart from that, puts it where they will look.

    Args:
        ctx: the rule context.
        library: a File, named as the loader asks for it.
        data: depset[File], what it loads at run time.

    Returns:
        A link_part.
    """
    nothing = ctx.actions.declare_file(ctx.label.name + ".ifso")
    ctx.actions.write(nothing, "/* A linker script that links nothing. */\n")
    siblings = [file for file in data.to_list() if file.dirname == library.dirname and ".so" in file.basename]
    return link_part(
        libraries = [
            library_to_link(
                ctx,
                dynamic_library = file,
                dynamic_library_symlink_path = "%s/%s" % (SOLIB_FOLDER, file.basename),
                interface_library = nothing,
                interface_library_symlink_path = "%s/%s" % (SOLIB_FOLDER, nothing.basename),
            )
            for file in depset([library] + siblings).to_list()
        ],
        # The SDK's libraries depend on system libraries that the linker does not see.
        flags = ["-Wl,--push-state,--as-needed", library.path, "-Wl,--pop-state", "-Wl,--allow-shlib-undefined"],
        files = [library],
    )
