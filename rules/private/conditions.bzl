"""Values that a config_setting can test, worked out from the toolchain and the host."""

load("@bazel_skylib//rules:common_settings.bzl", "BuildSettingInfo")
load("@platforms//host:constraints.bzl", "HOST_CONSTRAINTS")
load("@rocm_host//:gpus.bzl", "HOST_GPUS")
load("//toolchain:hip_toolchain.bzl", "TOOLCHAIN_TYPE")
load("//toolchain/catalog/arch:target_id.bzl", "runs_on")

# The most devices that a test can ask for.
MAX_GPUS = 16

# A target_compatible_with list for plain HIP, and for ROCm's own libraries.
ONLY_FOR_AMD = select({
    Label("//rules/arch:nvidia"): [Label("//rules/private:an_amd_gpu_since_this_is_hip_and_not_cuda")],
    "//conditions:default": [],
})

def _builds_processor_impl(ctx):
    processors = [target.processor for target in ctx.toolchains[TOOLCHAIN_TYPE].hip.targets]
    return [config_common.FeatureFlagInfo(value = str(ctx.attr.processor in processors))]

builds_processor = rule(
    implementation = _builds_processor_impl,
    doc = "True if the processor is one of those being built for.",
    attrs = {"processor": attr.string(mandatory = True)},
    toolchains = [TOOLCHAIN_TYPE],
)

def _wave_size_impl(ctx):
    return [config_common.FeatureFlagInfo(value = str(ctx.toolchains[TOOLCHAIN_TYPE].hip.wave or "mixed"))]

wave_size = rule(
    implementation = _wave_size_impl,
    doc = "32, 64, or mixed.",
    toolchains = [TOOLCHAIN_TYPE],
)

def _usable_gpus_impl(ctx):
    hip = ctx.toolchains[TOOLCHAIN_TYPE].hip
    on_host = all([
        ctx.target_platform_has_constraint(constraint[platform_common.ConstraintValueInfo])
        for constraint in ctx.attr._host
    ])
    if ctx.attr._gpu_tests[BuildSettingInfo].value != "auto":
        count = MAX_GPUS
    elif not on_host:
        count = -1
    elif not hip.backend.needs_gpu:
        count = MAX_GPUS
    elif not getattr(hip.sdk, "runtime_loads", True):
        count = 0
    else:
        count = len([gpu for gpu in HOST_GPUS if any([runs_on(target.processor, gpu) for target in hip.targets])])
    return [config_common.FeatureFlagInfo(value = str(count))]

usable_gpus = rule(
    implementation = _usable_gpus_impl,
    doc = "How many devices a test can count on; -1 if the host cannot even start its program.",
    attrs = {
        "_gpu_tests": attr.label(default = "//rules:gpu_tests"),
        "_host": attr.label_list(default = HOST_CONSTRAINTS),
    },
    toolchains = [TOOLCHAIN_TYPE],
)

def needs_gpus(count):
    """Returns a target_compatible_with list that holds only where a test can have that many devices."""
    missing = [Label("//rules/private:a_matching_gpu_or_the_cpu_device")]
    return select({Label("//rules/private:usable_gpus_%d" % usable): missing for usable in range(-1, count)} | {
        "//conditions:default": [],
    })
