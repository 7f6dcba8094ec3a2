"""The repository of NVIDIA's toolkit. Bazel fetches it only for a build that asks for NVIDIA's GPUs."""

load("//toolchain/resolver/cuda:variables.bzl", "CUDA_SEARCH_VARIABLES")
load(":resolver.bzl", "RESOLVER_ATTRS", "follow_plan")

def _toolkit_repository_impl(ctx):
    follow_plan(ctx, "plan-cuda", json.encode({name: ctx.getenv(name, "") for name in CUDA_SEARCH_VARIABLES}))

toolkit_repository = repository_rule(
    implementation = _toolkit_repository_impl,
    doc = "Mirrors the toolkit. It never fails for want of one: it says why there is none to the targets that need it.",
    attrs = RESOLVER_ATTRS,
    configure = True,
    local = True,
)
