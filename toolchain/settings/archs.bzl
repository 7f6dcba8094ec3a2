"""The targets that the `archs` flag asks for on this host."""

load("@bazel_skylib//rules:common_settings.bzl", "BuildSettingInfo")
load("@rocm_host//:gpus.bzl", "HOST_GPUS")
load("//toolchain/catalog/arch:target_id.bzl", "native_ids", "parse_target_ids")

# What requested_targets reads.
ARCHS_ATTRS = {
    "_archs": attr.label(default = "//rules:archs"),
    "_device": attr.label(default = "//rules:device"),
    "_windows": attr.label(default = "@platforms//os:windows"),
}

def _parse(ctx):
    on_cpu = ctx.attr._device[BuildSettingInfo].value == "cpu"
    gpus = [gpu for gpu in HOST_GPUS if not gpu.startswith("sm_")]
    if not gpus and not on_cpu and not ctx.target_platform_has_constraint(ctx.attr._windows[platform_common.ConstraintValueInfo]):
        gpus = HOST_GPUS
    ids = []
    for arch in ctx.attr._archs[BuildSettingInfo].value:
        host = native_ids(gpus) if arch == "native" else None
        if host and host.error:
            return struct(error = host.error)
        ids += host.ids if host else [arch]
    parsed = parse_target_ids(ids)
    if parsed.error:
        return struct(error = "--@rules_hip//rules:archs: " + parsed.error)

    # The CPU device runs AMD's device code.
    return parse_target_ids(native_ids([]).ids) if on_cpu and parsed.targets[0].vendor != "amd" else parsed

def requested_targets(ctx):
    """Returns the results of parse_target_id for the flag's value, with `native` resolved.

    Args:
        ctx: the context of a rule that has ARCHS_ATTRS.

    Returns:
        A list that is not empty.
    """
    parsed = _parse(ctx)
    if parsed.error:
        fail(parsed.error)
    return parsed.targets

def _vendor_impl(ctx):
    # A bad flag is for the toolchain to report, once.
    parsed = _parse(ctx)
    return [config_common.FeatureFlagInfo(value = "amd" if parsed.error else parsed.targets[0].vendor)]

vendor = rule(implementation = _vendor_impl, doc = "Whose GPUs are built for: amd or nvidia.", attrs = ARCHS_ATTRS)
