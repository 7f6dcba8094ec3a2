"""The program of a hip_test that has a `script`."""

load("@bazel_skylib//lib:paths.bzl", "paths")
load("@bazel_skylib//lib:shell.bzl", "shell")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load(":expand.bzl", "in_repository")

def _array(values):
    return "(%s)" % " ".join([shell.quote(value) for value in values])

def _test_script_impl(ctx):
    own = "../%s/" % ctx.label.repo_name if ctx.label.repo_name else ""
    placed = {file.short_path.removeprefix(own): file for file in ctx.files.data if not file.short_path.removeprefix(own).startswith("../")}
    linked = {}
    for target, path in ctx.attr.script_files.items():
        info = target[DefaultInfo]
        files = info.files.to_list()
        if len(files) != 1:
            fail("script_files: %s has %d files, and needs one." % (target.label, len(files)))

        # A program finds its libraries from where it really is.
        (linked if CcInfo in target else placed)[in_repository(ctx, "script_files", path)] = files[0]

    targets = ctx.attr.data + ctx.attr.script_files.keys()
    runfiles = ctx.runfiles(ctx.files.data + ctx.files.script_files).merge_all([each[DefaultInfo].default_runfiles for each in targets])
    library_folders = depset([paths.dirname(file.short_path) for file in runfiles.files.to_list() if "/_solib_" in file.path])
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.expand_template(
        template = ctx.file._template,
        output = script,
        is_executable = True,
        substitutions = {
            "# The rule's values go here.": "\n".join([
                "package=" + shell.quote(ctx.label.package or "."),
                "start=" + shell.quote(in_repository(ctx, "working_directory", ctx.attr.working_directory) if ctx.attr.working_directory else "."),
                "copies=" + _array([word for path, file in placed.items() for word in [file.short_path, path]]),
                "links=" + _array([word for path, file in linked.items() for word in [file.short_path, path]]),
                "library_folders=" + _array(library_folders.to_list()),
                "commands=" + _array(ctx.attr.script),
            ]),
        },
    )
    return [DefaultInfo(executable = script, runfiles = runfiles)]

test_script = rule(
    implementation = _test_script_impl,
    doc = "Runs shell commands in a copy of their data, with built files where the commands expect them.",
    attrs = {
        "data": attr.label_list(allow_files = True),
        "script": attr.string_list(),
        "script_files": attr.label_keyed_string_dict(allow_files = True),
        "working_directory": attr.string(),
        "_template": attr.label(default = ":script.sh", allow_single_file = True),
    },
    executable = True,
)
