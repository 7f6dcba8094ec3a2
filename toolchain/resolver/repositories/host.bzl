"""The repository that says which GPUs the host has."""

load("//toolchain/resolver/cuda:variables.bzl", "CUDA_SEARCH_VARIABLES")
load("//toolchain/resolver/gpus:variables.bzl", "GPU_VARIABLES")
load(":resolver.bzl", "RESOLVER_ATTRS", "run_resolver")

def _host_repository_impl(ctx):
    result = run_resolver(ctx, "gpus")
    if result.return_code:
        fail("rules_hip could not list the host's GPUs: " + result.stderr)
    ctx.file("BUILD.bazel", "exports_files([\"gpus.bzl\"])\n")
    ctx.file("gpus.bzl", "\"\"\"The architecture of each of the host's GPUs.\"\"\"\n\nHOST_GPUS = %r\n" % result.stdout.splitlines())

host_repository = repository_rule(
    implementation = _host_repository_impl,
    doc = "Holds gpus.bzl. The driver's files cannot be watched, so it looks again whenever Bazel's server starts.",
    attrs = RESOLVER_ATTRS,
    configure = True,
    environ = GPU_VARIABLES + CUDA_SEARCH_VARIABLES,
    local = True,
)
