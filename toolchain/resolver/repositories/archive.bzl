"""The repository of a downloaded SDK. It is apart from the SDK's, so that a new resolver unpacks nothing again."""

load("@bazel_tools//tools/build_defs/repo:utils.bzl", "get_auth")

def _archive_repository_impl(ctx):
    # By position, since Bazel 8 renamed the fifth parameter.
    ctx.download_and_extract(ctx.attr.urls, "files", ctx.attr.sha256, ctx.attr.type, ctx.attr.strip_prefix, auth = get_auth(ctx, ctx.attr.urls))
    ctx.file("BUILD.bazel", "# sha256: %s\n" % ctx.attr.sha256)

archive_repository = repository_rule(
    implementation = _archive_repository_impl,
    doc = "Holds an archive's contents in files/. The attributes are as in rocm.archive.",
    attrs = {
        "sha256": attr.string(mandatory = True),
        "strip_prefix": attr.string(),
        "type": attr.string(),
        "urls": attr.string_list(mandatory = True),
    },
)
