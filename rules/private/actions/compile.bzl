"""Compiles HIP sources: one action for the host pass, and one for each architecture's device pass."""

load(":chevrons.bzl", "remap_flags")
load(":cuid.bzl", "unit_id")
load(":flags.bzl", "PLATFORM_MACRO", "STABLE_ROOT", "header_inputs", "pass_flags", "prelude_flags", "tool_environment")
load(":pch.bzl", "flags_for_headers", "precompiled_header", "shadows_system_headers")

# Windows allows 32,767 characters, and Bazel adds some of its own.
_LONGEST_COMMAND_LINE = 24000

def _command_line(unit, flags):
    args = unit.actions.args()
    if len(" ".join(flags)) <= _LONGEST_COMMAND_LINE:
        return [args.add_all(flags)]
    args.set_param_file_format("multiline").use_param_file("@%s", use_always = True)
    return unit.dialect.response_file.outside + [args.add_all(flags, map_each = unit.dialect.response_file.quote)]

def _passes(unit, context, options):
    """Returns what each pass has in common for all sources, by target ID; the host's is under None."""
    defines = options.compat_defines + context.defines.to_list() + options.local_defines
    user_flags = ["-D" + define for define in defines if define != PLATFORM_MACRO] + unit.cc.copts
    user_flags += options.copts + options.cxxopts + options.hipopts
    picked = None
    if unit.hip.shared_headers != None and not shadows_system_headers(unit, context):
        picked = flags_for_headers(unit.sdk, user_flags)

    formats = unit.dialect.include_formats
    includes = [formats.quote % folder for folder in context.quote_includes.to_list()]
    includes += [formats.plain % folder for folder in context.includes.to_list()]

    # The SDK comes last, since the compat headers shadow some of its own.
    system = depset(transitive = [context.system_includes, context.external_includes]).to_list()
    includes += [formats.system % folder for folder in system if folder != unit.sdk.include_dir]
    includes.append(formats.system % unit.sdk.include_dir)
    passes = {}
    for target in [None] + unit.targets:
        flags = pass_flags(unit, target, options.compat, options.fast_math)
        args = flags + includes
        inputs = list(options.inputs)
        if picked != None:
            header = precompiled_header(unit, flags + unit.dialect.user_flags(picked, unit.label), options.compat)
            args += ["-Xclang", "-include-pch", "-Xclang", header.file.path]
            args += unit.dialect.raw(["-fdebug-prefix-map=%s/=" % STABLE_ROOT])
            inputs += header.inputs
        else:
            args += prelude_flags(unit, options.compat)
        args += unit.dialect.user_flags(user_flags, unit.label)
        transitive = header_inputs(unit) + [context.headers, unit.sdk.clang.files]
        if target:
            args += unit.dialect.raw(unit.backend.device_flags(unit))
            transitive += [unit.sdk.bitcode, unit.sdk.lld.files]
        passes[target.id if target else None] = struct(
            arguments = _command_line(unit, args),
            inputs = depset(inputs, transitive = transitive),
        )
    return passes

def _run_pass(unit, common, source, joined, cuid, output, mnemonic, subject):
    # Clang 19 drops the driver's -cuid from a host pass.
    args = unit.actions.args().add_all(remap_flags(joined) + ["-Xclang", "-cuid=" + cuid])
    args.add_all(["-c"] + unit.dialect.output_flags(output) + ["-x", "hip", source])
    unit.actions.run(
        executable = unit.sdk.clang.executable,
        arguments = common.arguments + [args],
        inputs = depset([source] + [each.joined for each in joined], transitive = [common.inputs]),
        outputs = [output],
        env = tool_environment(unit),
        mnemonic = mnemonic,
        progress_message = "Compiling %s for %s" % (source.short_path, subject),
        toolchain = None,
    )

def target_file_name(target_id):
    """Spells a target ID without the colons that Windows forbids in a file's name."""
    return target_id.replace(":", "_")

def compile_hip(unit, sources, context, options, chevrons):
    """Declares the passes of a target's HIP sources.

    Args:
        unit: see unit.bzl.
        sources: list[File].
        context: the CompilationContext of the target and all that it depends on.
        options: the target's attributes, expanded; its `compat_defines`; and more `inputs`.
        chevrons: results of join_chevrons: a list of `headers`, and a dict of `sources` by their originals.

    Returns:
        For each source, a struct of `cuid`; `name`, the start of its outputs' paths; `host_object`; and
        `device_files`, a dict from target ID to File.
    """
    passes = _passes(unit, context, options)
    compiled = []
    for source in sources:
        cuid = unit_id(unit.label, source)
        joined = chevrons.headers + ([chevrons.sources[source]] if source in chevrons.sources else [])

        # The ID keeps apart two sources with one base name, and tells a device link which unit a file is of.
        name = "_hip/%s/%s/%s" % (unit.label.name, cuid, source.basename)
        host_object = unit.actions.declare_file(name + ".host" + unit.dialect.object.suffix)
        _run_pass(unit, passes[None], source, joined, cuid, host_object, "HipHostCompile", "the host")
        device_files = {}
        for target in unit.targets:
            output = unit.actions.declare_file("%s.%s%s" % (name, target_file_name(target.id), unit.backend.device_suffix(unit)))
            _run_pass(unit, passes[target.id], source, joined, cuid, output, "HipDeviceCompile", target.id)
            device_files[target.id] = output
        compiled.append(struct(cuid = cuid, device_files = device_files, host_object = host_object, name = name))
    return compiled
