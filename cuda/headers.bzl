"""Headers with CUDA's names: those that forward to ROCm, and those that only say why they cannot."""

load("@rules_cc//cc:defs.bzl", "cc_library")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//toolchain/libraries:table.bzl", "UNSUPPORTED_LIBRARIES")

def forwarding_headers(name, shadows = False):
    """Makes the calling package an include root.

    Args:
        name: the library's name in toolchain/libraries/table.bzl.
        shadows: whether the SDK has headers of the same names. The root then gets -I, which is searched before
            the SDK's -isystem whatever the order of a target's deps.
    """
    cc_library(
        name = name,
        hdrs = native.glob(["**"], exclude = ["BUILD.bazel"]),
        includes = [] if shadows else ["."],
        strip_include_prefix = "/" + native.package_name() if shadows else None,
        visibility = ["//cuda:__pkg__"],
    )

_REFUSAL = """\
#if __has_include_next(<{header}>)
#include_next <{header}>
#else
#error "{header} cannot be ported to AMD GPUs ({title}). {advice}"
#endif
"""

def _unsupported_headers_impl(ctx):
    headers = []
    for library in UNSUPPORTED_LIBRARIES:
        for header in library["headers"]:
            if not header.endswith("/"):
                headers.append(ctx.actions.declare_file("%s/%s" % (ctx.label.name, header)))
                ctx.actions.write(headers[-1], _REFUSAL.format(header = header, title = library["title"], advice = library["advice"]))
    folder = "/".join([part for part in [ctx.bin_dir.path, ctx.label.workspace_root, ctx.label.package, ctx.label.name] if part])
    context = cc_common.create_compilation_context(headers = depset(headers), quote_includes = depset([folder]))
    return [CcInfo(compilation_context = context), DefaultInfo(files = depset(headers))]

unsupported_headers = rule(
    implementation = _unsupported_headers_impl,
    doc = """For each header that cannot be ported, one that fails with advice, unless the project has its own.

Programs ask `__has_include(<nvml.h>)` and do without the library, so the answer has to be no. These headers are
therefore on the path for quoted includes only. When `#include <nvml.h>` fails, clang tries that path as well, and
so shows the advice after its own error.""",
    provides = [CcInfo],
)
