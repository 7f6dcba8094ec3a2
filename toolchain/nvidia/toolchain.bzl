"""The toolchain for NVIDIA's GPUs. Unlike hip_toolchain it asks for no ROCm SDK, which Bazel would fetch."""

load("//toolchain:hip_toolchain.bzl", "TOOLCHAIN_ATTRS", "toolchain_fields")
load(":toolkit.bzl", "CudaToolkitInfo")

def _nvidia_toolchain_impl(ctx):
    if not ctx.target_platform_has_constraint(ctx.attr._linux[platform_common.ConstraintValueInfo]):
        fail("NVIDIA's GPUs can be built for only on Linux. Name an AMD architecture in --@rules_hip//rules:archs.")
    return [platform_common.ToolchainInfo(hip = struct(**toolchain_fields(ctx, ctx.attr.toolkit[CudaToolkitInfo])))]

nvidia_toolchain = rule(
    implementation = _nvidia_toolchain_impl,
    attrs = TOOLCHAIN_ATTRS | {
        "toolkit": attr.label(providers = [CudaToolkitInfo], mandatory = True),
        "_linux": attr.label(default = "@platforms//os:linux"),
    },
)
