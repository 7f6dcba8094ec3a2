"""hip_installed_library: headers and libraries of the machine's, as declared inputs."""

load("@hip_installed//:index.bzl", "HEADERS", "LIBRARIES")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//toolchain:failing_file.bzl", "failing_file")

_MISSING = """\
%s is not installed where rules_hip looks. Install it; or if it is in a prefix of your own, name that in \
CMAKE_PREFIX_PATH or PKG_CONFIG_PATH, or import the project again on this machine."""

def _installed_library_impl(ctx):
    flags = []
    for file in ctx.files.libraries:
        # A library with no soname would be known to the program by the path that the linker was given.
        flags += ["-L" + file.dirname, "-l:" + file.basename]
    flags += [word for folder in ctx.attr.run_paths for word in ["-Xlinker", "-rpath", "-Xlinker", folder]]
    missing = [failing_file(ctx, "missing.h", _MISSING % ", ".join(ctx.attr.missing))] if ctx.attr.missing else []
    linker_input = cc_common.create_linker_input(owner = ctx.label, user_link_flags = flags, additional_inputs = depset(ctx.files.libraries + missing))
    own = CcInfo(
        compilation_context = cc_common.create_compilation_context(headers = depset(missing)),
        linking_context = cc_common.create_linking_context(linker_inputs = depset([linker_input])),
    )
    return [cc_common.merge_cc_infos(direct_cc_infos = [own], cc_infos = [each[CcInfo] for each in ctx.attr.headers])]

installed_library = rule(
    implementation = _installed_library_impl,
    doc = "What hip_installed_library found.",
    attrs = {
        "headers": attr.label_list(providers = [CcInfo]),
        "libraries": attr.label_list(allow_files = True),
        "missing": attr.string_list(),
        "run_paths": attr.string_list(),
    },
    provides = [CcInfo],
)

def hip_installed_library(name, headers = [], libraries = [], **kwargs):
    """A library that is found on the machine by its names, wherever it is installed.

    Args:
        name: the target's name.
        headers: the first parts of the names that `#include` gives, such as "opencv2" or "mpi.h".
        libraries: names as `-l` takes them, in the order to link them.
        **kwargs: the attributes of all rules.
    """
    found = [LIBRARIES[library] for library in depset(libraries).to_list() if library in LIBRARIES]
    installed_library(
        name = name,
        headers = depset([HEADERS[header] for header in headers if header in HEADERS]).to_list(),
        libraries = [library.file for library in found],
        missing = [header for header in headers if header not in HEADERS] + ["lib" + library for library in libraries if library not in LIBRARIES],
        run_paths = depset([library.run_path for library in found if library.run_path]).to_list(),
        target_compatible_with = kwargs.pop("target_compatible_with", []) + [Label("@platforms//os:linux")],
        **kwargs
    )
