"""Tells Go programs which SDK the build would use."""

def _sdk_search_impl(ctx):
    search = ctx.toolchains["//toolchain:sdk_type"].search
    if not search:
        fail(ctx.toolchains["//toolchain:sdk_type"].sdk.missing)
    return [DefaultInfo(files = depset([search]), runfiles = ctx.runfiles([search]))]

sdk_search = rule(
    implementation = _sdk_search_impl,
    doc = "The search.json of the SDK repository that toolchain resolution picks.",
    toolchains = ["//toolchain:sdk_type"],
)
