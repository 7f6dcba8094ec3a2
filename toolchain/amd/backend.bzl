"""The back end for AMD's GPUs: code objects, in an offload bundle that the HIP runtime loads."""

load("//toolchain:providers.bzl", "HipBackendInfo")
load("//toolchain/driver:clang_flags.bzl", "tool_environment")
load("//toolchain/driver:passes.bzl", "declare_passes", "driver_args", "module_passes", "target_file_name")

def _bundle(hip_ctx, name, units, code_objects):
    output = hip_ctx.actions.declare_file(name + ".bundle" + hip_ctx.style.object.suffix)
    args = hip_ctx.actions.args().add_all(hip_ctx.style.object.driver_flags)
    args.add_all(["%s=%s" % (target_id, file.path) for target_id, file in code_objects.items()])
    hip_ctx.actions.run(
        executable = hip_ctx.hip.driver,
        arguments = driver_args(hip_ctx, "bundle", output, units) + [args],
        inputs = code_objects.values(),
        outputs = [output],
        mnemonic = "HipBundle",
        progress_message = "Bundling %{output}",
        toolchain = None,
    )
    return output

def _device(hip_ctx):
    lld = hip_ctx.sdk.lld
    return struct(
        clang_flags = [],
        command = "amd",
        driver_flags = ["-lld", lld.executable],
        inputs = [lld.files],
        suffix = ".bc" if hip_ctx.rdc else ".hsaco",
    )

def _module(hip_ctx, context, options):
    return module_passes(hip_ctx, context, options, _device(hip_ctx), struct(command = ["amd-module"], inputs = []))

def _compile(hip_ctx, units, context, options):
    return [
        struct(
            device_files = passes.device_files.values(),
            objects = [passes.host_object] + ([] if hip_ctx.rdc else [_bundle(hip_ctx, unit.stem, [unit], passes.device_files)]),
        )
        for unit, passes in zip(units, declare_passes(hip_ctx, units, context, options, _device(hip_ctx)))
    ]

def _link_target(hip_ctx, name, target_id, units):
    suffix = "." + target_file_name(target_id)
    bitcode = [file for unit in units for file in unit.device_files if file.basename.endswith(suffix + ".bc")]
    output = hip_ctx.actions.declare_file(name + suffix + ".hsaco")
    processor, _, features = target_id.partition(":")
    sdk = hip_ctx.sdk
    args = hip_ctx.actions.args().add("-lld", sdk.lld.executable).add("-clang", sdk.clang.executable).add("-processor", processor)
    args.add("-O", "0" if hip_ctx.mode == "dbg" else "3")
    args.add_joined([each[-1] + each[:-1] for each in features.split(":") if each], join_with = ",", format_joined = "-features=%s")

    # lld reads the file.
    files = hip_ctx.actions.args().add_all(bitcode).set_param_file_format("shell").use_param_file("@%s")
    hip_ctx.actions.run(
        executable = hip_ctx.hip.driver,
        arguments = driver_args(hip_ctx, "amd-link", output, units) + [args, files],
        inputs = depset(bitcode, transitive = [sdk.lld.files, sdk.clang.files]),
        outputs = [output],
        env = tool_environment(hip_ctx),
        mnemonic = "HipDeviceLink",
        progress_message = "Linking the device code of %{label} for " + target_id,
        toolchain = None,
    )
    return output

def _link(hip_ctx, name, units):
    return _bundle(hip_ctx, name, units, {target.id: _link_target(hip_ctx, name, target.id, units) for target in hip_ctx.targets})

def _amd_backend_impl(_ctx):
    return [HipBackendInfo(
        archs = lambda targets: targets,
        compile = _compile,
        libraries = None,
        link = _link,
        module = _module,
        name = "gpu",
        needs_gpu = True,
        private = None,
    )]

amd_backend = rule(implementation = _amd_backend_impl, provides = [HipBackendInfo])
