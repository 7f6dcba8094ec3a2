"""The flags of clang's MSVC-style driver, clang-cl. gnu.bzl documents each field of HipFlagStyleInfo."""

load("//toolchain:providers.bzl", "HipFlagStyleInfo")
load(":msvc_flags.bzl", "quote_argument", "translate_compile_flags", "translate_link_flags")

_TARGET = "--target=x86_64-pc-windows-msvc"

# Some releases of HIP include windows.h, whose macros break the rest.
_DEFINES = ["/DNOMINMAX", "/DWIN32_LEAN_AND_MEAN"]

# The host toolchain's flags that decide what a header means, or which C runtime an object needs.
_INHERITED = ("D", "U", "I", "EH", "GR", "Zc:", "external:I", "imsvc", "winsysroot", "vctools", "winsdk", "fms-compatibility-version=")
_INHERITED_WITH_VALUE = ["D", "U", "I", "external:I", "imsvc", "winsysroot", "vctoolsdir", "vctoolsversion", "winsdkdir", "winsdkversion"]
_RUNTIMES = ["MD", "MDd", "MT", "MTd"]

# A GPU has no stack guard, and no use for the dllexport and dllimport of the host's functions.
_DEVICE_FLAGS = ["/GS-", "-Wno-ignored-attributes"]

def _name(flag):
    return flag[1:] if flag.startswith(("/", "-")) else ""

def _inherited_flags(cc_flags):
    return [
        flag
        for previous, flag in zip([""] + cc_flags, cc_flags)
        if _name(previous) in _INHERITED_WITH_VALUE or _name(flag) in _RUNTIMES or _name(flag).startswith(_INHERITED)
    ]

def _compile_flags(hip_ctx):
    compiler = hip_ctx.cc.toolchain.compiler
    if compiler not in ["clang-cl", "msvc-cl"]:
        fail("HIP for Windows needs the ABI of Microsoft's compiler, but the C++ toolchain's compiler is %r. Build with --config=windows." % compiler)
    return [
        "--driver-mode=cl",
        _TARGET,
        "/std:c++17",
        # Otherwise templates are parsed at the end of the file, unlike under nvcc.
        "/Zc:twoPhase",
        # Otherwise clang-cl only warns, and goes on without the flag.
        "-Werror=unknown-argument",
        "-Wno-builtin-macro-redefined",
    ] + _DEFINES + _inherited_flags(hip_ctx.cc.flags)

def _mode_flags(mode, on_device):
    flags = _DEVICE_FLAGS if on_device else []
    if mode == "dbg":
        return flags + ["/Od", "/Z7"]

    # nvcc optimises device code by default.
    return flags + (["/O2"] if on_device or mode == "opt" else [])

def _refusal(hip):
    if not hip.backend.needs_gpu or hip.sanitize != "none":
        return "The CPU device and AddressSanitizer are for Linux only. Build for Windows without --config=cpu and --config=asan."
    return None

def _checked(translation, label):
    if translation.error:
        fail("%s: %s" % (label, translation.error))
    return translation.flags

def _host_flags(hip_ctx, flags):
    return _checked(translate_compile_flags(flags, hip_ctx.cc.toolchain.compiler), hip_ctx.label)

def _host_cxx_flags(hip_ctx):
    return [] if any([flag.startswith(("-std=", "-std:", "/std:")) for flag in hip_ctx.cc.copts]) else ["/std:c++17"]

def _locate_sdk(hip_ctx, linker_inputs, program, is_shared):
    """cc_binary copies the DLLs beside the program. This adds the kernels that they look for beside themselves."""
    if is_shared:
        return struct(linker_inputs = linker_inputs, runfiles = [])
    linked = {library.dynamic_library: None for each in linker_inputs.to_list() for library in each.libraries}
    folder = program[:program.rfind("/") + 1]
    links = {}
    for component in [] if hip_ctx.sdk.missing else hip_ctx.sdk.components.values():
        if component.shared_library and component.shared_library in linked:
            prefix = component.shared_library.dirname + "/"
            for file in component.data.to_list():
                if file.path.startswith(prefix) and file.extension != "dll":
                    links[file] = hip_ctx.actions.declare_file(folder + file.path.removeprefix(prefix))
    for file, link in links.items():
        hip_ctx.actions.symlink(output = link, target_file = file)
    return struct(linker_inputs = linker_inputs, runfiles = links.values())

def _clang_cl_style_impl(_ctx):
    return [HipFlagStyleInfo(
        compile_flags = _compile_flags,
        # INCLUDE is how a toolchain names Microsoft's headers.
        environment = lambda hip_ctx: hip_ctx.cc.env,
        force_include = lambda path: ["/FI" + path],
        host_cxx_flags = _host_cxx_flags,
        host_flags = _host_flags,
        include_formats = struct(plain = "/I%s", quote = "/clang:-iquote%s", system = "/external:I%s"),
        inherited_flags = _inherited_flags,
        link_flags = lambda flags, label: _checked(translate_link_flags(flags), label),
        links_openmp = True,
        locate_sdk = _locate_sdk,
        mode_flags = _mode_flags,
        object = struct(suffix = ".obj", driver_flags = ["-coff"]),
        precompiles = False,
        raw = lambda flags: ["/clang:" + flag for flag in flags],
        refusal = _refusal,
        # The mode decides how the file is read.
        response_file = struct(quote = quote_argument, outside = ["--driver-mode=cl"]),
        user_flags = lambda flags, label: _checked(translate_compile_flags(flags, "clang-cl"), label),
    )]

clang_cl_style = rule(implementation = _clang_cl_style_impl, provides = [HipFlagStyleInfo])
