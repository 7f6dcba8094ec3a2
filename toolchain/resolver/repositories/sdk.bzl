"""The repository of one SDK, as the resolver plans it."""

load("//toolchain/resolver/sdk:variables.bzl", "SEARCH_VARIABLES")
load(":resolver.bzl", "RESOLVER_ATTRS", "follow_plan")

def _absolute(ctx, path, base):
    if not path:
        return ""
    return str(ctx.path(path) if path.startswith("/") or path[1:2] == ":" else base.get_child(path))

_UNNAMED = """\
load("@rules_hip//toolchain/resolver/repositories:description.bzl", "missing_rocm_sdk")

missing_rocm_sdk(
    name = "sdk",
    message = "No ROCm SDK builds for {os}.\\nName its root with --repo_env={variable}=FOLDER, or in MODULE.bazel with rocm.local or rocm.archive and `os = \\"{os}\\"`.",
    visibility = ["//visibility:public"],
)
"""

def _path(ctx):
    return ctx.getenv(ctx.attr.path_variable, "") if ctx.attr.path_variable else ctx.attr.path

def _search(ctx):
    """Says what to look for, as an sdk.Search."""
    for label in [ctx.attr.archive, ctx.attr.compiler_sdk]:
        if label:
            ctx.watch(label)
    base = ctx.path(ctx.attr.archive).dirname.get_child("files") if ctx.attr.archive else ctx.workspace_root
    search = {
        "clang": _absolute(ctx, ctx.attr.clang, base),
        "device_libs": _absolute(ctx, ctx.attr.device_libs, base),
        "exec_os": ctx.attr.exec_os,
        "root": str(base) if ctx.attr.archive else _absolute(ctx, _path(ctx), base),
        "root_source": ctx.attr.path_variable or ("rocm.archive's strip_prefix" if ctx.attr.archive else "rocm.local's path"),
        "target_cpu": ctx.attr.target_cpu,
        "target_os": ctx.attr.target_os,
    }
    if ctx.attr.compiler_sdk and not search["clang"]:
        search["clang"] = str(ctx.path(ctx.attr.compiler_sdk).dirname)
    if not search["root"]:
        search["env"] = {name: ctx.getenv(name, "") for name in SEARCH_VARIABLES}
    return json.encode_indent(search)

def _sdk_repository_impl(ctx):
    if ctx.attr.path_variable and not _path(ctx):
        ctx.file("BUILD.bazel", _UNNAMED.format(os = ctx.attr.target_os, variable = ctx.attr.path_variable), executable = False)
        return
    follow_plan(ctx, "plan", _search(ctx))

sdk_repository = repository_rule(
    implementation = _sdk_repository_impl,
    doc = """Mirrors an SDK, and is made again when anything that the resolver looked at changes.

With neither `path` nor `archive` it searches the host. It never fails for want of an SDK: its toolchain says why
there is none to the targets that need one.""",
    attrs = RESOLVER_ATTRS | {
        "archive": attr.label(doc = "The BUILD file of the archive_repository that holds the SDK."),
        "clang": attr.string(doc = "As in rocm.local."),
        "compiler_sdk": attr.label(doc = "The BUILD file of the sdk_repository whose compiler cross-builds for this one."),
        "device_libs": attr.string(doc = "As in rocm.local."),
        "exec_os": attr.string(doc = "The system that the compiler runs on."),
        "path": attr.string(doc = "As in rocm.local."),
        "path_variable": attr.string(doc = "An environment variable that holds `path`."),
        "target_cpu": attr.string(doc = "The CPU that programs are built for; by default the host's."),
        "target_os": attr.string(doc = "The system that programs are built for."),
    },
    configure = True,
    local = True,
)
