"""The CPU back end: the IR of one device pass, retargeted to the host."""

load("@bazel_skylib//rules:common_settings.bzl", "BuildSettingInfo")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//rules/private:archs.bzl", "requested_targets")
load("//rules/private:providers.bzl", "HipBackendInfo")
load("//rules/private:toolchain.bzl", "SDK_TYPE")
load("//rules/private/actions:cuid.bzl", "unit_symbols")
load("//rules/private/actions:flags.bzl", "sdk_environment", "tool_environment")

visibility("private")

def _device_flags(unit):
    return [
        "--no-gpu-bundle-output",
        "-S",
        "-emit-llvm",
        # The rules pass -c too.
        "-Qunused-arguments",
        # LLVM's passes would inline printf's protocol and move the points where lanes reconverge.
        "-Xclang",
        "-disable-llvm-passes",
        # Reports name the lines at which lanes wait.
        "-g" if unit.mode == "dbg" else "-gline-tables-only",
    ]

def _tool(sdk, name):
    if name not in sdk.tools:
        fail("The CPU device needs LLVM's %s, which the ROCm SDK at %s lacks. Install it beside that SDK's clang." % (name, sdk.root))
    return sdk.tools[name]

def _finish(unit, name, device_files, cuids):
    own, sdk, target = unit.backend.private, unit.sdk, unit.targets[0]
    inputs = device_files[target.id]
    output = unit.actions.declare_file(name + ".cpu.o")
    tools = {"-clang": sdk.clang, "-opt": _tool(sdk, "opt")}
    if len(inputs) > 1:
        tools["-llvm-link"] = _tool(sdk, "llvm-link")

    args = unit.actions.args().add("-o", output).add("-library", own.library)
    args.add("-wave", target.wave).add("-x86-level", own.x86_level)
    for flag, tool in tools.items():
        args.add(flag, tool.executable)
    for symbols in [unit_symbols(cuid) for cuid in cuids]:
        args.add("-symbol", symbols.fatbin).add("-handle", symbols.handle)
    args.add_all([sdk.include_dir, sdk.resource_dir, own.compat_folder], before_each = "-library-folder")
    if unit.mode == "dbg":
        args.add("-debug")
    if unit.sanitize == "address":
        args.add("-asan")
    unit.actions.run(
        executable = own.retarget,
        arguments = [args.add_all(inputs)],
        inputs = depset(inputs + [own.library], transitive = [tool.files for tool in tools.values()]),
        outputs = [output],
        env = tool_environment(unit),
        mnemonic = "HipCpuRetarget",
        progress_message = "Retargeting %s to the CPU" % name.rpartition("/")[2],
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
    target = _first(requested_targets(ctx.attr._archs))[0]
    output = ctx.actions.declare_file("choose_target.o")
    args = ctx.actions.args().add_all(["--target=x86_64-linux-gnu", "-no-canonical-prefixes", "-Wall", "-fPIC", "-c"])
    args.add(target.id, format = "-DTARGET_ID=\"%s\"").add(target.wave, format = "-DWAVE_SIZE=%s")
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
        device_flags = _device_flags,
        device_suffix = lambda _unit: ".ll",
        finish = _finish,
        libraries = libraries,
        name = "cpu",
        needs_gpu = False,
        private = struct(
            compat_folder = Label("//toolchain/compat").package,
            library = None if sdk.missing else _compile_device_library(ctx, sdk),
            retarget = ctx.attr.retarget[DefaultInfo].files_to_run,
            x86_level = ctx.attr.x86_level[BuildSettingInfo].value,
        ),
    )]

cpu_backend = rule(
    implementation = _cpu_backend_impl,
    attrs = {
        "choose_target": attr.label(doc = "The source that names the architecture to the runtime.", allow_single_file = [".c"], mandatory = True),
        "device_headers": attr.label_list(doc = "What device_library includes.", allow_files = [".h"]),
        "device_library": attr.label(doc = "The source of the intrinsics.", allow_single_file = [".cc"], mandatory = True),
        "libraries": attr.label_keyed_string_dict(doc = "Each stand-in, and the component that it replaces.", providers = [CcInfo]),
        "retarget": attr.label(cfg = "exec", executable = True, mandatory = True),
        "x86_level": attr.label(mandatory = True, providers = [BuildSettingInfo]),
        "_archs": attr.label(default = "//rules:archs"),
        "_sanitize": attr.label(default = "//rules:sanitize"),
    },
    provides = [HipBackendInfo],
    toolchains = [SDK_TYPE],
)
