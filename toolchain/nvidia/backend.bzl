"""The back end for NVIDIA's GPUs: nvcc, on the untouched source."""

load("//toolchain:providers.bzl", "HipBackendInfo")
load("//toolchain/driver:clang_flags.bzl", "sanitizer_flags")
load("//toolchain/driver:passes.bzl", "driver_args")

# The other back ends have these always. Nothing that builds without them changes its meaning.
_EXTENSIONS = ["--expt-relaxed-constexpr", "--extended-lambda"]

_DEVICE_MODES = {"dbg": ["--device-debug"]}
_HOST_MODES = {"dbg": ["-g"], "opt": ["-O2", "-ffunction-sections", "-fdata-sections"]}

def _toolkit_flags(hip_ctx):
    """Without its profile, nvcc uses only the files that the action declares."""
    flags = ["--dont-use-profile", "--libdevice-directory=%s/libdevice" % hip_ctx.sdk.folder, "-Wno-deprecated-gpu-targets"]
    return flags + ["--generate-code=arch=compute_{0},code=[sm_{0},compute_{0}]".format(target.id[3:]) for target in hip_ctx.targets]

def _environment(hip_ctx):
    tools = hip_ctx.sdk.nvcc.dirname
    return hip_ctx.cc.env | {"CICC_PATH": tools, "PATH": tools + ":" + hip_ctx.cc.env.get("PATH", "/usr/bin:/bin")}

def _inputs(hip_ctx):
    return [hip_ctx.sdk.tools, hip_ctx.sdk.headers, hip_ctx.cc.toolchain.all_files]

def _flags(hip_ctx, seed, context, options, own):
    """Returns the driver's arguments, up to the source."""
    own = _toolkit_flags(hip_ctx) + _EXTENSIONS + _DEVICE_MODES.get(hip_ctx.mode, []) + own
    if options.fast_math:
        own.append("--use_fast_math")
    if hip_ctx.sdk.version >= [12, 9]:
        own.append("--frandom-seed=%d" % (hash(seed) & 0x7fffffff))
    flags = ["-nvcc", hip_ctx.sdk.nvcc, "-ccbin", hip_ctx.cc.toolchain.compiler_executable]
    flags += ["-own=" + flag for flag in own + options.nvccopts] + ["--"]
    flags += ["-std=c++17", "-fPIC", "-Wno-builtin-macro-redefined"] + hip_ctx.style.inherited_flags(hip_ctx.cc.flags)
    flags += _HOST_MODES.get(hip_ctx.mode, []) + sanitizer_flags(hip_ctx)
    system = depset(transitive = [context.system_includes, context.external_includes])
    for prefix, values in [("-iquote", context.quote_includes), ("-I", context.includes), ("-isystem", system), ("-D", context.defines)]:
        flags += [prefix + value for value in values.to_list()]
    return flags + ["-D" + define for define in options.local_defines] + hip_ctx.cc.copts + options.copts + options.cxxopts + options.hipopts

def _module(hip_ctx, context, options):
    return struct(
        env = _environment(hip_ctx),
        inputs = _inputs(hip_ctx) + [context.headers, depset(options.inputs)],
        join = [],
        passes = {"": ["nvidia"] + _flags(hip_ctx, hip_ctx.label.name, context, options, ["-fatbin"])},
    )

def _run_nvcc(hip_ctx, unit, output, context, options, own):
    args = hip_ctx.actions.args().add_all(_flags(hip_ctx, unit.name, context, options, own)).add(unit.source)
    hip_ctx.actions.run(
        executable = hip_ctx.hip.driver,
        arguments = driver_args(hip_ctx, "nvidia", output, [unit]) + [args],
        inputs = depset([unit.source] + options.inputs, transitive = _inputs(hip_ctx) + [context.headers]),
        outputs = [output],
        env = _environment(hip_ctx),
        mnemonic = "CudaCompile",
        progress_message = "Compiling %s with nvcc" % unit.source.short_path,
        toolchain = None,
    )
    return output

def _compile(hip_ctx, units, context, options):
    objects = [
        _run_nvcc(hip_ctx, unit, hip_ctx.actions.declare_file(unit.stem + ".pic.o"), context, options, ["-dc" if hip_ctx.rdc else "-c"])
        for unit in units
    ]
    return [struct(device_files = [each], objects = [each]) for each in objects]

def _link(hip_ctx, name, units):
    runtime = hip_ctx.sdk.libraries.get("cudadevrt")
    inputs = [file for unit in units for file in unit.device_files] + ([runtime.link_only] if runtime else [])
    output = hip_ctx.actions.declare_file(name + ".pic.o")
    args = hip_ctx.actions.args().add_all(_toolkit_flags(hip_ctx) + _DEVICE_MODES.get(hip_ctx.mode, []))
    args.add_all(["--device-link", "--cudadevrt=none", "-Xcompiler=-fPIC", "-isystem", hip_ctx.sdk.folder + "/include"])
    args.add("-ccbin", hip_ctx.cc.toolchain.compiler_executable).add("-o", output).add_all(inputs)
    hip_ctx.actions.run(
        executable = hip_ctx.sdk.nvcc,
        arguments = [args],
        inputs = depset(inputs, transitive = _inputs(hip_ctx)),
        outputs = [output],
        env = _environment(hip_ctx),
        mnemonic = "CudaDeviceLink",
        progress_message = "Linking the device code of %{label} with nvcc",
        toolchain = None,
    )
    return output

def _nvidia_backend_impl(_ctx):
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

nvidia_backend = rule(implementation = _nvidia_backend_impl, provides = [HipBackendInfo])
