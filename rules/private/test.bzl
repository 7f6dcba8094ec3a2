"""hip_test: a hip_binary, which is always built, and a test that runs it where there is a device for it."""

load("@bazel_skylib//lib:paths.bzl", "paths")
load("@bazel_skylib//rules:common_settings.bzl", "BuildSettingInfo")
load("//toolchain:hip_toolchain.bzl", "TOOLCHAIN_TYPE")
load("//toolchain/resolver/gpus:variables.bzl", "GPU_VARIABLES")
load(":attributes.bzl", "TEST_ATTRIBUTES", "TEST_COMMANDS", "attrs_of")
load(":binary.bzl", "declare_program")
load(":conditions.bzl", "MAX_GPUS", "needs_gpus")
load(":expand.bzl", "expand", "in_repository")
load(":script.bzl", "test_script")

def _rlocation_path(ctx, file):
    if file.short_path.startswith("../"):
        return file.short_path.removeprefix("../")
    return ctx.workspace_name + "/" + file.short_path

def _working_directory(ctx):
    if not ctx.attr.working_directory:
        return ""
    inside = in_repository(ctx, "working_directory", ctx.attr.working_directory)
    return paths.normalize(paths.join(ctx.label.repo_name or ctx.workspace_name, inside))

def _hip_test_impl(ctx):
    hip = ctx.toolchains[TOOLCHAIN_TYPE].hip
    launcher = ctx.tokenize(ctx.attr._launcher[BuildSettingInfo].value)
    has_own_device = ctx.attr._gpu_tests[BuildSettingInfo].value == "launcher"
    if has_own_device and not launcher:
        fail("--@rules_hip//rules:gpu_tests=launcher needs a launcher. Name it with --@rules_hip//rules:launcher.")
    config = ctx.actions.declare_file(ctx.label.name + ".hip_test.json")
    ctx.actions.write(config, json.encode({
        "archs": [target.id for target in hip.targets],
        "device": "launcher" if has_own_device else hip.backend.name,
        "dir": _working_directory(ctx),
        "expected_exit": ctx.attr.expected_exit,
        "expected_faults": ctx.attr.expected_faults,
        "expected_output": ctx.attr.expected_output,
        "forbidden_output": ctx.attr.forbidden_output,
        "gpus": ctx.attr.gpus,
        "launcher": launcher,
        "program": _rlocation_path(ctx, ctx.executable.program),
        "sdk_root": hip.sdk.root if launcher and not hip.sdk.missing else "",
    }))

    runner = ctx.executable._runner
    executable = ctx.actions.declare_file(ctx.label.name + (".exe" if runner.extension == "exe" else ""))
    ctx.actions.symlink(output = executable, target_file = runner, is_executable = True)
    environment = {name: expand(ctx, "env", value, ctx.attr.data) for name, value in ctx.attr.env.items()}
    return [
        DefaultInfo(
            executable = executable,
            runfiles = ctx.runfiles([config] + ctx.files.data).merge_all([each[DefaultInfo].default_runfiles for each in [ctx.attr.program] + ctx.attr.data]),
        ),
        RunEnvironmentInfo(
            environment = environment | {"RULES_HIP_TEST_CONFIG": _rlocation_path(ctx, config)},
            inherited_environment = ctx.attr.env_inherit + (GPU_VARIABLES if hip.backend.needs_gpu else []),
        ),
        coverage_common.instrumented_files_info(ctx, dependency_attributes = ["program"]),
    ]

# A rule's kind is the name of the variable that first holds it.
hip_test = rule(
    implementation = _hip_test_impl,
    attrs = attrs_of(TEST_ATTRIBUTES) | {
        "data": attr.label_list(allow_files = True),
        "program": attr.label(cfg = "target", executable = True, mandatory = True),
        "_gpu_tests": attr.label(default = "//rules:gpu_tests"),
        "_launcher": attr.label(default = "//rules:launcher"),
        "_runner": attr.label(default = "//rules/private:runner", cfg = config.exec("test"), executable = True),
    },
    test = True,
    toolchains = [TOOLCHAIN_TYPE],
)

_TEST_ONLY = TEST_ATTRIBUTES.keys() + ["args", "exec_properties", "flaky", "local", "shard_count", "size", "timeout"]
_BOTH = ["compatible_with", "data", "deprecation", "restricted_to", "tags", "toolchains", "visibility"]

def hip_test_macro(name, **kwargs):
    """Builds a test program and runs it on devices of its own.

    Args:
        name: the test's name. The program is NAME.bin.
        **kwargs: the attributes of hip_binary and of cc_test, `gpus` and `expected_output`.
    """
    gpus = kwargs.get("gpus", 1)
    if type(gpus) != "int" or gpus < 0 or gpus > MAX_GPUS:
        fail("gpus: %r is not a number from 0 to %d. It cannot be a select()." % (gpus, MAX_GPUS))
    test = {key: kwargs.pop(key) for key in _TEST_ONLY if key in kwargs}
    test |= {key: kwargs[key] for key in _BOTH if key in kwargs}
    program = name + ".bin"
    needs = needs_gpus(gpus)
    if any([key in kwargs for key in TEST_COMMANDS]):
        needs += kwargs.pop("target_compatible_with", [])
        taken = _BOTH + (["program"] if "program" in kwargs else ["script", "script_files"])
        for key in kwargs:
            if key not in taken:
                fail("%s: a test with `program` or `script` builds nothing itself, so it takes no `%s`." % (name, key))
    if "script" in kwargs:
        test_script(
            name = program,
            target_compatible_with = [Label("@platforms//os:linux")],
            testonly = True,
            working_directory = test.pop("working_directory", ""),
            **kwargs
        )
    elif "program" in kwargs:
        native.alias(name = name + ".bin", actual = kwargs["program"], testonly = True, **{key: kwargs[key] for key in ["tags", "visibility"] if key in kwargs})
    else:
        declare_program(name = program, is_test = True, **(kwargs | {"testonly": True}))
    hip_test(name = name, program = program, target_compatible_with = needs, **test)
