"""What every action of one target shares."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")

def hip_context(ctx, hip, rdc = False):
    """Gathers the context for a target's actions.

    Args:
        ctx: the rule context, with the cc toolchain and the cpp fragment.
        hip: the HIP toolchain.
        rdc: whether device code is relocatable.

    Returns:
        A struct of `actions`, `label`; `sdk` (RocmSdkInfo), `backend` (HipBackendInfo), `style` (HipFlagStyleInfo);
        `targets` (parsed target IDs); `rdc`; `sanitize` (the flag's value); `mode` (the compilation mode); `hip`
        (the toolchain); and `cc`, the host toolchain: its `toolchain`, `features`, the `flags` and `env` with
        which it compiles C++, and the command line's `copts`.
    """
    toolchain = find_cc_toolchain(ctx)
    features = cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features,
        unsupported_features = ctx.disabled_features,
    )
    query = dict(
        feature_configuration = features,
        action_name = ACTION_NAMES.cpp_compile,
        variables = cc_common.create_compile_variables(cc_toolchain = toolchain, feature_configuration = features),
    )
    return struct(
        actions = ctx.actions,
        backend = hip.backend,
        cc = struct(
            copts = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts,
            env = cc_common.get_environment_variables(**query),
            features = features,
            flags = cc_common.get_memory_inefficient_command_line(**query),
            toolchain = toolchain,
        ),
        hip = hip,
        label = ctx.label,
        mode = ctx.var["COMPILATION_MODE"],
        rdc = rdc,
        sanitize = hip.sanitize,
        sdk = hip.sdk,
        style = hip.style,
        targets = hip.targets,
    )

def unit_name(short_path):
    """Returns the name of the unit that an output belongs to: that of its folder, which holds no absolute path."""
    return short_path.replace("../", "external/").rpartition("/")[0]

def new_unit(label, source):
    """Describes one source as one target compiles it.

    Args:
        label: the target's Label.
        source: a File.

    Returns:
        A struct of the `source`; the `stem` of its outputs' paths, for declare_file; and its `name`.
    """
    package = "../%s/" % label.repo_name if label.repo_name else ""
    package += label.package + "/" if label.package else ""
    inside = source.short_path.removeprefix(package) if source.short_path.startswith(package) else "_root/" + source.short_path
    stem = "_hip/%s/%s/%s" % (label.name, inside.replace("../", "external/"), source.basename)
    return struct(name = unit_name(package + stem), source = source, stem = stem)
