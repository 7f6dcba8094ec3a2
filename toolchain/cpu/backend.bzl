"""The CPU back end: the IR of one device pass, retargeted to the host."""

load("@bazel_skylib//rules:common_settings.bzl", "BuildSettingInfo")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//toolchain:hip_toolchain.bzl", "SDK_TYPE")
load("//toolchain:providers.bzl", "HipBackendInfo")
load("//toolchain/driver:clang_flags.bzl", "sdk_environment", "tool_environment")
load("//toolchain/driver:passes.bzl", "declare_passes", "driver_args", "module_passes", "target_flags")
load("//toolchain/settings:archs.bzl", "ARCHS_ATTRS", "requested_targets")

visibility("private")

def _tool(sdk, name):
    if name not in sdk.tools:
        fail("The CPU device needs LLVM's %s, which the ROCm SDK at %s lacks. Install it beside that SDK's clang." % (name, sdk.root))
    return sdk.tools[name]

def _library_folders(sdk):
    """Returns the folders that a report looks past to find the user's own line."""
    return [sdk.include_dir, sdk.resource_dir, Label("//toolchain/compat").package]

def _compiler(hip_ctx, links = False):
    """Returns the driver's `flags` for the CPU device's compiler, and the depsets of `inputs` that they name."""
    own, sdk = hip_ctx.backend.private, hip_ctx.sdk
    tools = {"-clang": sdk.clang, "-opt": _tool(sdk, "opt")} | ({"-llvm-link": _tool(sdk, "llvm-link")} if links else {})
    flags = ["-library", own.library, "-x86-level", own.x86_level]
    for flag, tool in tools.items():
        flags += [flag, tool.executable]
    for folder in _library_folders(sdk):
        flags += ["-library-folder", folder]
    if hip_ctx.mode == "dbg":
        flags.append("-debug")
    if hip_ctx.sanitize == "address":
        flags.append("-asan")
    if hip_ctx.sanitize == "check":
        flags.append("-check")
    return struct(flags = flags, inputs = [depset([own.library])] + [tool.files for tool in tools.values()])

def _device(hip_ctx):
    compiler = struct(flags = [], inputs = []) if hip_ctx.rdc else _compiler(hip_ctx)
    return struct(
        # Reports name lines. The addr2line of older systems cannot read clang's DWARF 5.
        clang_flags = ["-g"] if hip_ctx.mode == "dbg" else ["-gdwarf-4", "-gline-tables-only"],
        command = "cpu",
        driver_flags = compiler.flags,
        inputs = compiler.inputs,
        suffix = ".ll" if hip_ctx.rdc else ".cpu.o",
    )

def _module(hip_ctx, context, options):
    sdk = hip_ctx.sdk
    builtins = [sdk.builtins] if sdk.builtins else []
    command = ["cpu-module", "-lld", sdk.lld.executable] + ["-builtins=" + archive.path for archive in builtins]
    return module_passes(hip_ctx, context, options, _device(hip_ctx), struct(command = command, inputs = [sdk.lld.files, depset(builtins)]))

def _compile(hip_ctx, units, context, options):
    return [
        struct(
            device_files = passes.device_files.values(),
            objects = [passes.host_object] + ([] if hip_ctx.rdc else passes.device_files.values()),
        )
        for passes in declare_passes(hip_ctx, units, context, options, _device(hip_ctx))
    ]

def _link(hip_ctx, name, units):
    modules = [file for unit in units for file in unit.device_files]
    compiler = _compiler(hip_ctx, links = len(modules) > 1)
    output = hip_ctx.actions.declare_file(name + ".cpu.o")
    args = hip_ctx.actions.args().add_all(target_flags(hip_ctx, hip_ctx.targets[0]) + compiler.flags + modules)
    hip_ctx.actions.run(
        executable = hip_ctx.hip.driver,
        arguments = driver_args(hip_ctx, "cpu-link", output, units) + [args],
        inputs = depset(modules, transitive = compiler.inputs),
        outputs = [output],
        env = tool_environment(hip_ctx),
        mnemonic = "HipDeviceLink",
        progress_message = "Linking the device code of %{label} for the CPU device",
        toolchain = None,
    )
    return output

def _compile_device_library(ctx, sdk):
    output = ctx.actions.declare_file("device_library.ll")
    args = ctx.actions.args().add_all([
        "--target=amdgcn-amd-amdhsa",
        "-no-canonical-prefixes",
        "-resource-dir=" + sdk.resource_dir,
        "-nogpulib",
        "-ffreestanding",
        "-std=c++17",
        "-fno-exceptions",
        "-fno-math-errno",
        "-Wall",
        "-fconvergent-functions",
        "-O2",
        # rocPRIM passes uninitialised values between lanes.
        "-Xclang",
        "-no-enable-noundef-analysis",
        "-S",
        "-emit-llvm",
    ])
    args.add("-iquote", ctx.label.workspace_root or ".").add("-o", output).add(ctx.file.device_library)
    ctx.actions.run(
        executable = sdk.clang.executable,
        arguments = [args],
        inputs = depset([ctx.file.device_library] + ctx.files.device_headers, transitive = [sdk.clang.files, sdk.resource_headers]),
        outputs = [output],
        env = sdk_environment(sdk),
        mnemonic = "HipCpuDeviceLibrary",
        progress_message = "Compiling the CPU device's intrinsics",
        toolchain = None,
    )
    return output

def _first(targets):
    return targets[:1]

def _compile_target_choice(ctx, sdk):
    target = _first(requested_targets(ctx))[0]
    output = ctx.actions.declare_file("choose_target.o")
    args = ctx.actions.args().add_all(["--target=x86_64-linux-gnu", "-no-canonical-prefixes", "-Wall", "-fPIC", "-c"])
    args.add(target.id, format = "-DTARGET_ID=\"%s\"").add(target.wave, format = "-DWAVE_SIZE=%s")
    args.add(int(ctx.attr._sanitize[BuildSettingInfo].value == "check"), format = "-DCHECKS=%s")
    args.add(json.encode(":".join(_library_folders(sdk))), format = "-DLIBRARY_FOLDERS=%s")
    args.add(target.shared_bytes, format = "-DSHARED_BYTES=%s").add("-o", output).add(ctx.file.choose_target)
    ctx.actions.run(
        executable = sdk.clang.executable,
        arguments = [args],
        inputs = depset([ctx.file.choose_target], transitive = [sdk.clang.files]),
        outputs = [output],
        env = sdk_environment(sdk),
        mnemonic = "HipCpuTarget",
        progress_message = "Making the CPU device a %s" % target.id,
        toolchain = None,
    )
    return output

# As flags and not as a library, which cc_shared_library would refuse to link into two of them.
def _link_flags(ctx, objects, flags):
    linker_input = cc_common.create_linker_input(
        owner = ctx.label,
        additional_inputs = depset(objects),
        user_link_flags = [each.path for each in objects] + flags,
    )
    return CcInfo(linking_context = cc_common.create_linking_context(linker_inputs = depset([linker_input])))

def _cpu_backend_impl(ctx):
    sdk = ctx.toolchains[SDK_TYPE].sdk
    libraries = {name: target[CcInfo] for target, name in ctx.attr.libraries.items()}
    flags = ["-lm"] + (["-fsanitize=address"] if ctx.attr._sanitize[BuildSettingInfo].value == "address" else [])
    objects = [] if sdk.missing else [_compile_target_choice(ctx, sdk)]
    libraries["hip"] = cc_common.merge_cc_infos(cc_infos = [libraries["hip"], _link_flags(ctx, objects, flags)])
    return [HipBackendInfo(
        archs = _first,
        compile = _compile,
        libraries = libraries,
        link = _link,
        module = _module,
        name = "cpu",
        needs_gpu = False,
        private = struct(
            library = None if sdk.missing else _compile_device_library(ctx, sdk),
            x86_level = ctx.attr.x86_level[BuildSettingInfo].value,
        ),
    )]

cpu_backend = rule(
    implementation = _cpu_backend_impl,
    attrs = ARCHS_ATTRS | {
        "choose_target": attr.label(doc = "The source that names the architecture to the runtime.", allow_single_file = [".c"], mandatory = True),
        "device_headers": attr.label_list(doc = "What device_library includes.", allow_files = [".h"]),
        "device_library": attr.label(doc = "The source of the intrinsics.", allow_single_file = [".cc"], mandatory = True),
        "libraries": attr.label_keyed_string_dict(doc = "Each stand-in, and the component that it replaces.", providers = [CcInfo]),
        "x86_level": attr.label(mandatory = True, providers = [BuildSettingInfo]),
        "_sanitize": attr.label(default = "//rules:sanitize"),
    },
    provides = [HipBackendInfo],
    toolchains = [SDK_TYPE],
)
