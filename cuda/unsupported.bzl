"""Headers with CUDA's names that only say why they cannot be ported."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//toolchain/catalog/libraries:libraries.bzl", "UNSUPPORTED_LIBRARIES")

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

Programs ask `__has_include(<cudnn.h>)` and do without the library, so the answer has to be no. These headers are
therefore on the path for quoted includes only. When `#include <cudnn.h>` fails, clang tries that path as well, and
so shows the advice after its own error.""",
    provides = [CcInfo],
)
