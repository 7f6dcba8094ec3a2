"""Declares the driver's actions: one for a unit's host pass, and one for each architecture's device pass."""

load("//toolchain:openmp.bzl", "openmp_flags")
load(":clang_flags.bzl", "PLATFORM_MACRO", "STABLE_ROOT", "header_inputs", "pass_flags", "prelude_flags", "tool_environment")
load(":pch.bzl", "flags_for_headers", "has_heavy_headers", "precompiled_header", "shadows_system_headers")

# Windows allows 32,767 characters, and Bazel adds some of its own.
_LONGEST_COMMAND_LINE = 24000

def _command_line(hip_ctx, flags):
    args = hip_ctx.actions.args()
    if len(" ".join(flags)) <= _LONGEST_COMMAND_LINE:
        return [args.add_all(flags)]
    args.set_param_file_format("multiline").use_param_file("@%s", use_always = True)
    return hip_ctx.style.response_file.outside + [args.add_all(flags, map_each = hip_ctx.style.response_file.quote)]

def _common(hip_ctx, context, options, device):
    """Returns what each pass has in common for all sources, by target ID; the host's is under None."""
    defines = options.compat_defines + context.defines.to_list() + options.local_defines
    user_flags = ["-D" + define for define in defines if define != PLATFORM_MACRO] + hip_ctx.cc.copts
    user_flags += options.copts + options.cxxopts + options.hipopts
    picked = None
    if hip_ctx.hip.shared_headers != None and getattr(options, "precompiles", True) and not shadows_system_headers(hip_ctx, context):
        picked = flags_for_headers(hip_ctx.sdk, user_flags)

    formats = hip_ctx.style.include_formats
    includes = [formats.quote % folder for folder in context.quote_includes.to_list()]
    includes += [formats.plain % folder for folder in context.includes.to_list()]

    # The SDK comes last, since the compat headers shadow some of its own.
    system = depset(transitive = [context.system_includes, context.external_includes]).to_list()
    includes += [formats.system % folder for folder in system if folder != hip_ctx.sdk.include_dir]
    includes.append(formats.system % hip_ctx.sdk.include_dir)
    passes = {}
    for target in [None] + hip_ctx.targets:
        flags = pass_flags(hip_ctx, target, options.compat, options.fast_math)
        last = hip_ctx.style.raw(openmp_flags(hip_ctx, user_flags, target != None))
        args = flags + includes
        inputs = list(options.inputs)
        if picked != None:
            header = precompiled_header(hip_ctx, flags + hip_ctx.style.user_flags(picked, hip_ctx.label) + last, options.compat)
            args += ["-Xclang", "-include-pch", "-Xclang", header.file.path]
            args += hip_ctx.style.raw(["-fdebug-prefix-map=%s/=" % STABLE_ROOT])
            inputs += header.inputs
        else:
            args += prelude_flags(hip_ctx, options.compat)
        args += hip_ctx.style.user_flags(user_flags, hip_ctx.label) + last
        transitive = header_inputs(hip_ctx) + [context.headers, hip_ctx.sdk.clang.files]
        own = []
        if target:
            args += hip_ctx.style.raw(device.clang_flags)
            transitive += [hip_ctx.sdk.bitcode] + device.inputs
            own = target_flags(hip_ctx, target) + ["-compat", options.compat] + device.driver_flags
        clang = ["--", hip_ctx.sdk.clang.executable]
        passes[target.id if target else None] = struct(
            clang = [hip_ctx.actions.args().add_all(clang)] + _command_line(hip_ctx, args),
            command = device.command if target else "host",
            inputs = depset(inputs, transitive = transitive),
            own = hip_ctx.actions.args().add_all(own),
            precompiles = picked != None,
            words = own + clang + args,
        )
    return passes

def driver_args(hip_ctx, command, output, units):
    """Returns the arguments with which every command of the driver starts.

    Args:
        hip_ctx: see toolchain/context.bzl.
        command: such as `bundle`.
        output: a File, or its path.
        units: those whose code it holds.

    Returns:
        A list for actions.run.
    """
    names = hip_ctx.actions.args()
    if len(units) == 1:
        names.add("-unit", units[0].name)
    else:
        names.add_all([unit.name for unit in units]).set_param_file_format("multiline").use_param_file("-units=%s", use_always = True)
    return [hip_ctx.actions.args().add(command).add("-o", output), names]

def target_flags(hip_ctx, target):
    """Returns the driver's flags that describe a parsed target ID."""
    return ["-processor", target.processor, "-wave", target.wave] + (["-rdc"] if hip_ctx.rdc else [])

def target_file_name(target_id):
    """Spells a target ID without the colons that Windows forbids in a file's name."""
    return target_id.replace(":", "_")

def _run_driver(hip_ctx, common, command, output, unit, flags, inputs, source = [], **kwargs):
    hip_ctx.actions.run(
        executable = hip_ctx.hip.driver,
        arguments = driver_args(hip_ctx, command, output.path, [unit]) + flags + common.clang + source,
        inputs = depset(inputs, transitive = [common.inputs]),
        outputs = [output],
        env = tool_environment(hip_ctx),
        toolchain = None,
        **kwargs
    )
    return output

def _precompile_openings(hip_ctx, common, units, context):
    """Returns, by target ID, a list with the folder of what the units share of Thrust and CUB. It may be empty."""
    if len(units) < 2 or not common[None].precompiles or not has_heavy_headers(hip_ctx.sdk, context):
        return {name: [] for name in common}
    actions, stem = hip_ctx.actions, "_hip_pch/%s.openings" % hip_ctx.label.name
    sources = [unit.source for unit in units]
    openings = _run_driver(
        hip_ctx,
        common[None],
        command = "openings",
        output = actions.declare_file(stem + ".json"),
        unit = units[0],
        flags = [actions.args().add_all(sources, before_each = "-source")],
        inputs = sources,
        mnemonic = "HipOpenings",
        progress_message = "Finding the headers that the sources of %{label} share",
    )
    return {
        name: [_run_driver(
            hip_ctx,
            each,
            command = "precompile",
            output = actions.declare_directory("%s.%s" % (stem, target_file_name(name or "host"))),
            unit = units[0],
            flags = [actions.args().add("-openings", openings)],
            inputs = [openings],
            mnemonic = "HipPrecompile",
            progress_message = "Precompiling the headers that the sources of %{label} share",
        )]
        for name, each in common.items()
    }

def _run_pass(hip_ctx, common, precompiled, unit, suffix, mnemonic, subject):
    return _run_driver(
        hip_ctx,
        common,
        command = common.command,
        output = hip_ctx.actions.declare_file(unit.stem + suffix),
        unit = unit,
        flags = [common.own, hip_ctx.actions.args().add_all("-precompiled", precompiled, expand_directories = False)],
        inputs = [unit.source] + precompiled,
        source = [hip_ctx.actions.args().add_all(["-x", "hip", unit.source])],
        mnemonic = mnemonic,
        progress_message = "Compiling %s for %s" % (unit.source.short_path, subject),
    )

def declare_passes(hip_ctx, units, context, options, device):
    """Declares the passes of a target's units.

    Args:
        hip_ctx: see toolchain/context.bzl.
        units: the results of new_unit.
        context: the CompilationContext of the target and all that it depends on.
        options: the target's attributes, expanded; its `compat_defines`; and more `inputs`.
        device: the back end's part in a device pass: the driver's `command`, `driver_flags`, `clang_flags` in GNU
            style, a list of depsets of `inputs`, and the `suffix` of the output.

    Returns:
        For each unit, a struct of `host_object` and `device_files`, a dict from target ID to File.
    """
    common = _common(hip_ctx, context, options, device)
    precompiled = _precompile_openings(hip_ctx, common, units, context)
    return [
        struct(
            host_object = _run_pass(hip_ctx, common[None], precompiled[None], unit, ".host" + hip_ctx.style.object.suffix, "HipHostCompile", "the host"),
            device_files = {
                target.id: _run_pass(hip_ctx, common[target.id], precompiled[target.id], unit, "." + target_file_name(target.id) + device.suffix, "HipDeviceCompile", target.id)
                for target in hip_ctx.targets
            },
        )
        for unit in units
    ]

def module_passes(hip_ctx, context, options, device, join):
    """Returns what a back end's module() does, for one that uses clang.

    Args:
        hip_ctx: see toolchain/context.bzl.
        context: as for declare_passes.
        options: as for declare_passes.
        device: as for declare_passes.
        join: a struct of the `command` that joins the passes' outputs, and its list of depsets of `inputs`.

    Returns:
        See HipBackendInfo.
    """
    common = _common(hip_ctx, context, options, device)
    passes = {target.id: common[target.id] for target in hip_ctx.targets}
    return struct(
        env = tool_environment(hip_ctx),
        inputs = [each.inputs for each in passes.values()] + join.inputs,
        join = join.command,
        passes = {name: [each.command, "-module"] + each.words + ["-x", "hip"] for name, each in passes.items()},
    )
