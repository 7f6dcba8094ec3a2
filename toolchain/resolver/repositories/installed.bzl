"""The repository of the machine's own headers and libraries, behind hip_installed_library."""

load(":resolver.bzl", "RESOLVER_ATTRS", "run_resolver")

# Each folder has a package of its own, so that only those in use are ever listed.
_HEADERS = """\
load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "headers",
    includes = %r,
    textual_hdrs = glob(["*/**"], exclude = ["BUILD.bazel"], allow_empty = True),
    visibility = ["//visibility:public"],
)
"""

def _is_plain(name):
    return name[0].isalnum() and all([c.isalnum() or c in "+-._" for c in name.elems()])

def _mirror_headers(ctx, found):
    """Returns the label of each entry's headers."""
    labels, packages = {}, {}
    for entry, folder in found.items():
        if not _is_plain(entry):
            continue

        # A default folder holds every other library too, so only the entry is taken from it.
        links = {"0/" + entry: "%s/%s" % (folder["dirs"][0], entry)} if folder["default"] else {str(i): dir for i, dir in enumerate(folder["dirs"])}
        links |= {"rest%d/%s" % (i, entry): "%s/%s" % (dir, entry) for i, dir in enumerate(folder.get("rest", []))}
        key = repr(links)
        if key not in packages:
            packages[key] = "include/" + entry
            for name, target in links.items():
                ctx.symlink(target, "%s/%s" % (packages[key], name))
            ctx.file(packages[key] + "/BUILD.bazel", _HEADERS % [name.partition("/")[0] for name in links], executable = False)
        labels[entry] = "//%s:headers" % packages[key]
    return labels

def _installed_repository_impl(ctx):
    result = run_resolver(ctx, "installed", ctx.workspace_root)
    if result.return_code:
        fail("rules_hip could not look for installed libraries: " + result.stderr)
    machine = json.decode(result.stdout)
    index = ['"""What the machine has."""', "HEADERS = {"]
    index += ["    %r: Label(%r)," % each for each in _mirror_headers(ctx, machine["headers"]).items()]
    index += ["}", "LIBRARIES = {"]
    files = []
    for name, library in machine["libraries"].items():
        folder, _, file = library["path"].rpartition("/")
        if _is_plain(file):
            files.append("lib/" + file)
            ctx.symlink(library["path"], files[-1])
            index.append("    %r: struct(file = Label(%r), run_path = %r)," % (name, "//:" + files[-1], "" if library["default"] else folder))
    ctx.file("index.bzl", "\n".join(index + ["}\n"]), executable = False)
    ctx.file("BUILD.bazel", "exports_files(%r)\n" % (files + ["index.bzl"]), executable = False)

    ctx.watch(machine["memory"])
    for folder in machine["searched"]:
        ctx.watch(folder)
        if ctx.path(folder).is_dir:
            ctx.path(folder).readdir(watch = "yes")

installed_repository = repository_rule(
    implementation = _installed_repository_impl,
    doc = "Mirrors what toolchain/resolver/installed finds, and looks again when a folder that it searched changes.",
    attrs = RESOLVER_ATTRS,
    environ = ["CMAKE_PREFIX_PATH", "CONDA_PREFIX", "CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "PKG_CONFIG_PATH", "RULES_HIP_CACHE"],
    local = True,
)
