"""What every action of one target shares."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")

def new_unit(ctx, hip, rdc = False):
    """Gathers the context for a target's actions.

    Args:
        ctx: the rule context, with the cc toolchain and the cpp fragment.
        hip: the HIP toolchain.
        rdc: whether device code is relocatable.

    Returns:
        A struct of `actions`, `label`; `sdk` (RocmSdkInfo), `backend` (HipBackendInfo), `dialect` (HipDialectInfo);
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
        dialect = hip.dialect,
        hip = hip,
        label = ctx.label,
        mode = ctx.var["COMPILATION_MODE"],
        rdc = rdc,
        sanitize = hip.sanitize,
        sdk = hip.sdk,
        targets = hip.targets,
    )
