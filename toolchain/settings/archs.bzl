"""The targets that the `archs` flag asks for on this host."""

load("@bazel_skylib//rules:common_settings.bzl", "BuildSettingInfo")
load("@rocm_host//:gpus.bzl", "HOST_GPUS")
load("//toolchain/catalog/arch:target_id.bzl", "native_ids", "parse_target_ids")

def requested_targets(flag):
    """Returns the results of parse_target_id for the flag's value, with `native` resolved.

    Args:
        flag: the target //rules:archs.

    Returns:
        A list that is not empty.
    """
    ids = []
    for arch in flag[BuildSettingInfo].value:
        host = native_ids(HOST_GPUS) if arch == "native" else None
        if host and host.error:
            fail(host.error)
        ids += host.ids if host else [arch]
    parsed = parse_target_ids(ids)
    if parsed.error:
        fail("--@rules_hip//rules:archs: " + parsed.error)
    return parsed.targets
