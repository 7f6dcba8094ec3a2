"""The repository of Microsoft's headers and libraries, which the user supplies."""

load("//toolchain:failing_file.bzl", "failing_file")

_VARIABLE = "RULES_HIP_WINDOWS_SYSROOT"

# The repository's folders in the order of search, each with the places that it may have in the user's
# folder: as xwin lays it out, or as Visual Studio does. A * stands for the newest version.
PARTS = {
    "include": {"crt": ["crt/include", "VC/Tools/MSVC/*/include"]} | {
        part: ["sdk/include/" + part, "Windows Kits/10/Include/*/" + part]
        for part in ["ucrt", "um", "shared"]
    },
    "lib": {"crt": ["crt/lib/x86_64", "crt/lib/x64", "VC/Tools/MSVC/*/lib/x64"]} | {
        part: ["sdk/lib/%s/x86_64" % part, "sdk/lib/%s/x64" % part, "Windows Kits/10/Lib/*/%s/x64" % part]
        for part in ["ucrt", "um"]
    },
}

_FOUND = """\
filegroup(name = "headers", srcs = glob(["include/**"], allow_empty = True))

filegroup(name = "libraries", srcs = glob(["lib/**"], allow_empty = True))
"""

_MISSING = """\
missing_sysroot(name = "headers", message = %r)

alias(name = "libraries", actual = ":headers")
"""

_HEADER = """\
load("@rules_hip//toolchain/windows:sysroot.bzl", "missing_sysroot")

package(default_visibility = ["//visibility:public"])

exports_files(["BUILD.bazel"])

"""

def _version(folder):
    return [int(number) for number in folder.basename.split(".") if number.isdigit()]

def _find(ctx, root, pattern):
    above, star, below = pattern.partition("/*/")
    folder = root.get_child(above)
    ctx.watch(folder)
    if not folder.is_dir:
        return []
    if not star:
        return [folder]
    versions = sorted(folder.readdir(watch = "yes"), key = _version, reverse = True)
    return [version.get_child(below) for version in versions if version.get_child(below).is_dir]

def _mirror(ctx):
    """Links the parts. Returns what is wrong, or None."""
    path = ctx.getenv(_VARIABLE, "")
    if not path:
        return "a build for Windows needs Microsoft's headers and libraries. Name their folder with --repo_env=%s=FOLDER; `xwin splat` makes one." % _VARIABLE
    root = ctx.path(path) if path.startswith("/") else ctx.workspace_root.get_child(path)
    for kind, parts in PARTS.items():
        for part, patterns in parts.items():
            found = [folder for pattern in patterns for folder in _find(ctx, root, pattern)]
            if not found:
                return "%s is %s, which has none of: %s. Name the folder that `xwin splat` made, or a copy of Visual Studio's." % (_VARIABLE, root, ", ".join(patterns))
            ctx.symlink(found[0], "%s/%s" % (kind, part))
    return None

def _windows_sysroot_impl(ctx):
    problem = _mirror(ctx)
    ctx.file("BUILD.bazel", _HEADER + (_MISSING % problem if problem else _FOUND), executable = False, legacy_utf8 = False)

windows_sysroot = repository_rule(
    implementation = _windows_sysroot_impl,
    doc = "Mirrors the folder that RULES_HIP_WINDOWS_SYSROOT names. Without one, only the actions that need it fail.",
    configure = True,
)

missing_sysroot = rule(
    implementation = lambda ctx: [DefaultInfo(files = depset([failing_file(ctx, "missing", ctx.attr.message)]))],
    doc = "Stands for the files of a sysroot that was not found.",
    attrs = {"message": attr.string(mandatory = True)},
)
