"""Builds and runs targets under other flags than the command line's, so that one `bazel test` covers them all."""

load("//rules/private:conditions.bzl", "ONLY_FOR_AMD")
load("//toolchain/settings:transitions.bzl", "FLAG_LABELS", "with_flags")

_STRIP = "//command_line_option:strip"

def _variant_impl(settings, attr):
    flags = with_flags(settings, archs = attr.archs, device = attr.device, pch = attr.pch, sanitize = attr.sanitize)

    # As the configs do, so that reports have files and lines.
    return flags | {_STRIP: "never" if attr.device == "cpu" or attr.sanitize == "address" else "sometimes"}

_variant = transition(implementation = _variant_impl, inputs = FLAG_LABELS, outputs = FLAG_LABELS + [_STRIP])

_FLAGS = {
    "archs": attr.string_list(default = ["gfx90a"]),
    "device": attr.string(default = "gpu"),
    "pch": attr.bool(default = True),
    "sanitize": attr.string(default = "none"),
}

def _configured_impl(ctx):
    target = ctx.attr.target[0]
    group = ctx.attr.output_group
    files = target[OutputGroupInfo][group] if group else target[DefaultInfo].files

    # Two variants of a target have the same path in the runfiles, so each gets a folder.
    links = []
    for file in files.to_list():
        links.append(ctx.actions.declare_file("%s/%s" % (ctx.label.name, file.basename)))
        ctx.actions.symlink(output = links[-1], target_file = file)
    return [DefaultInfo(files = depset(links))]

configured = rule(
    implementation = _configured_impl,
    doc = "The files of a target, or of one of its output groups, built under the given flags, as NAME/BASENAME.",
    attrs = _FLAGS | {
        "output_group": attr.string(doc = "For example device_code: a hip_library's code objects."),
        "target": attr.label(cfg = _variant, mandatory = True),
    },
)

def _variant_test_impl(ctx):
    test = ctx.attr.test[0]
    program = test[DefaultInfo].files_to_run.executable
    environment = test[RunEnvironmentInfo].environment | ctx.attr.env
    if ctx.attr.failure_pattern:
        environment |= {"EXPECT_FAILURE_OF": program.short_path, "EXPECT_FAILURE_WITH": ctx.attr.failure_pattern}
        program = ctx.executable._expect_failure
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = executable, target_file = program, is_executable = True)
    return [
        DefaultInfo(executable = executable, runfiles = test[DefaultInfo].default_runfiles),
        RunEnvironmentInfo(environment = environment),
    ]

_variant_test = rule(
    implementation = _variant_test_impl,
    attrs = _FLAGS | {
        "env": attr.string_dict(),
        "failure_pattern": attr.string(),
        "test": attr.label(cfg = _variant, mandatory = True),
        "_expect_failure": attr.label(default = "//tests/support/expectfailure", cfg = config.exec("test"), executable = True),
    },
    test = True,
)

def cpu_test(name, test, arch = "gfx90a", expect_failure = "", **kwargs):
    """Runs a hip_test on the CPU device.

    Args:
        name: the new test's name.
        test: the hip_test.
        arch: what the CPU device behaves as.
        expect_failure: a regular expression. With it, the test passes only if the program fails with matching output.
        **kwargs: `sanitize` ("address", or "check" for --config=check), `env`, and the attributes of all tests.
    """
    _variant_test(name = name, test = test, archs = [arch], device = "cpu", failure_pattern = expect_failure, target_compatible_with = ONLY_FOR_AMD, **kwargs)
