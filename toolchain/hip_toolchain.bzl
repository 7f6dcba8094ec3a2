"""The HIP toolchain: an SDK, a back end and a flag style, with the headers that they precompile."""

load("@bazel_skylib//rules:common_settings.bzl", "BuildSettingInfo")
load("@rules_cc//cc:find_cc_toolchain.bzl", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//toolchain/driver:pch.bzl", "shared_headers")
load("//toolchain/settings:archs.bzl", "ARCHS_ATTRS", "requested_targets")
load(":providers.bzl", "HipBackendInfo", "HipFlagStyleInfo")

SDK_TYPE = Label("//toolchain:sdk_type")
TOOLCHAIN_TYPE = Label("//toolchain:toolchain_type")

# What every toolchain of TOOLCHAIN_TYPE has.
TOOLCHAIN_ATTRS = ARCHS_ATTRS | {
    "backend": attr.label(providers = [HipBackendInfo], mandatory = True),
    "driver": attr.label(allow_single_file = True, cfg = "exec", executable = True, mandatory = True),
    "style": attr.label(providers = [HipFlagStyleInfo], mandatory = True),
    "_sanitize": attr.label(default = "//rules:sanitize"),
}

def toolchain_fields(ctx, sdk):
    """Returns what the rules read of a toolchain, as a dict.

    Args:
        ctx: the context of a rule that has TOOLCHAIN_ATTRS.
        sdk: the description of the vendor's files, with at least `missing` and `root`.

    Returns:
        The fields of the toolchain's struct `hip`.
    """
    backend = ctx.attr.backend[HipBackendInfo]
    targets = backend.archs(requested_targets(ctx))
    waves = {target.wave: None for target in targets}.keys()
    fields = dict(
        backend = backend,
        driver = ctx.executable.driver,
        sanitize = ctx.attr._sanitize[BuildSettingInfo].value,
        sdk = sdk,
        style = ctx.attr.style[HipFlagStyleInfo],
        targets = targets,
        wave = waves[0] if len(waves) == 1 else None,
    )
    refusal = fields["style"].refusal(struct(**fields))
    if refusal:
        fail(refusal)
    return fields

def _hip_toolchain_impl(ctx):
    sdk = ctx.toolchains[SDK_TYPE].sdk
    fields = toolchain_fields(ctx, sdk) | {"compat": ctx.attr.compat[CcInfo].compilation_context}

    # A precompiled header records its inputs by absolute path. Only Linux has one that holds in every sandbox.
    use_pch = ctx.attr._pch[BuildSettingInfo].value and not sdk.missing and fields["style"].precompiles and ctx.configuration.host_path_separator == ":"
    return [platform_common.ToolchainInfo(hip = struct(
        shared_headers = shared_headers(ctx, struct(**fields)) if use_pch else None,
        **fields
    ))]

hip_toolchain = rule(
    implementation = _hip_toolchain_impl,
    attrs = TOOLCHAIN_ATTRS | {
        "compat": attr.label(doc = "The headers of the CUDA runtime.", providers = [CcInfo], mandatory = True),
        "_pch": attr.label(default = "//rules:pch"),
    },
    fragments = ["cpp"],
    toolchains = [SDK_TYPE] + use_cc_toolchain(),
)
