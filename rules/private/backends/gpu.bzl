"""The GPU back end: code objects, in an offload bundle that the HIP runtime loads."""

load("//rules/private:providers.bzl", "HipBackendInfo")
load("//rules/private/actions:compile.bzl", "target_file_name")
load("//rules/private/actions:cuid.bzl", "unit_symbols")
load("//rules/private/actions:flags.bzl", "tool_environment")

def _device_link(unit, name, target_id, bitcode):
    output = unit.actions.declare_file("%s.%s.hsaco" % (name, target_file_name(target_id)))
    processor, _, features = target_id.partition(":")
    args = unit.actions.args().set_param_file_format("shell").use_param_file("@%s")
    args.add_all(["--no-undefined", "-shared", "-m", "elf64_amdgpu", "-plugin-opt=-amdgpu-internalize-symbols"])
    args.add("-plugin-opt=mcpu=" + processor)
    args.add("-plugin-opt=O0" if unit.mode == "dbg" else "-plugin-opt=O3")
    if features:
        args.add_joined([each[-1] + each[:-1] for each in features.split(":")], join_with = ",", format_joined = "-plugin-opt=-mattr=%s")
    args.add("-o", output).add_all(bitcode)
    unit.actions.run(
        executable = unit.sdk.lld.executable,
        arguments = ["-flavor", "gnu", args],
        inputs = depset(bitcode, transitive = [unit.sdk.lld.files]),
        outputs = [output],
        env = tool_environment(unit),
        mnemonic = "HipDeviceLink",
        progress_message = "Linking the device code of %{label} for " + target_id,
        toolchain = None,
    )
    return output

def _quoted(text):
    return '"%s"' % text.replace("\\", "\\\\").replace('"', '\\"')

def _labels(syntax, symbols):
    return [line for symbol in symbols for line in [".globl " + symbol, syntax.hidden.replace("%s", symbol), symbol + ":"]]

def _bundle_assembly(syntax, code_objects, cuids):
    """Lays out a bundle as clang-offload-bundler does, which saves an action for each source."""
    symbols = [unit_symbols(cuid) for cuid in cuids]
    entries = [("host-x86_64-unknown-linux-gnu-", None)]
    entries += [("hipv4-amdgcn-amd-amdhsa--" + target_id, file) for target_id, file in code_objects.items()]

    lines = [syntax.handle_section, ".p2align 3"] + _labels(syntax, [each.handle for each in symbols]) + [".zero 8"]
    lines += [syntax.code_section, ".p2align 12"] + _labels(syntax, [each.fatbin for each in symbols])
    lines += [".Lbundle:", '.ascii "__CLANG_OFFLOAD_BUNDLE__"', ".quad %d" % len(entries)]
    for i, (name, _) in enumerate(entries):
        lines += [".quad .Lstart{0} - .Lbundle, .Lend{0} - .Lstart{0}, {1}".format(i, len(name)), ".ascii " + _quoted(name)]
    for i, (_, file) in enumerate(entries):
        lines += [".p2align 12", ".Lstart%d:" % i, ".incbin " + _quoted(file.path) if file else "", ".Lend%d:" % i]
    return "\n".join(lines + [syntax.trailer, ""])

def _finish(unit, name, device_files, cuids):
    code_objects = {
        target_id: _device_link(unit, name, target_id, files) if unit.rdc else files[0]
        for target_id, files in device_files.items()
    }
    assembly = unit.actions.declare_file(name + ".bundle.s")
    output = unit.actions.declare_file(name + ".bundle" + unit.dialect.object.suffix)
    unit.actions.write(assembly, _bundle_assembly(unit.dialect.object, code_objects, cuids))
    args = unit.actions.args().add_all(unit.dialect.object.assembler_flags)
    unit.actions.run(
        executable = unit.sdk.clang.executable,
        arguments = [args.add_all(["-no-canonical-prefixes", "-Qunused-arguments", "-c", "-o", output, assembly])],
        inputs = depset([assembly] + code_objects.values(), transitive = [unit.sdk.clang.files]),
        outputs = [output],
        env = tool_environment(unit),
        mnemonic = "HipBundle",
        progress_message = "Bundling %{output}",
        toolchain = None,
    )
    return output

def _gpu_backend_impl(_ctx):
    return [HipBackendInfo(
        archs = lambda targets: targets,
        device_flags = lambda unit: ["--no-gpu-bundle-output"] + (["-emit-llvm"] if unit.rdc else []),
        device_suffix = lambda unit: ".bc" if unit.rdc else ".hsaco",
        finish = _finish,
        libraries = None,
        name = "gpu",
        needs_gpu = True,
        private = None,
    )]

gpu_backend = rule(implementation = _gpu_backend_impl, provides = [HipBackendInfo])
