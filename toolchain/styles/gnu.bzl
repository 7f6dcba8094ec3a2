"""The flags of clang's GNU-style driver. The comments here define each field of HipFlagStyleInfo."""

load("//toolchain:providers.bzl", "HipFlagStyleInfo")
load(":runfiles.bzl", "locate_sdk_in_runfiles")

# The host toolchain's flags that decide what a header means or which library it belongs to.
_INHERITED = ("-D", "-U", "-stdlib=", "-nostdinc++", "--sysroot=", "--target=", "--gcc-", "-fno-exceptions", "-fno-rtti")
_INHERITED_WITH_VALUE = ["-isystem", "-cxx-isystem", "-idirafter", "-target", "--sysroot"]

def _inherited_flags(cc_flags):
    flags = []
    for previous, flag in zip([""] + cc_flags, cc_flags):
        if previous in _INHERITED_WITH_VALUE or flag.startswith(tuple(_INHERITED_WITH_VALUE) + _INHERITED):
            # Fortified printf and memcpy are host functions, so kernels could not call them.
            if "_FORTIFY_SOURCE" not in flag:
                flags.append(flag)
    return flags

def _compile_flags(hip_ctx):
    # Left alone, clang takes the newest GCC on the machine, which may have no C++ headers.
    library = [folder for folder in hip_ctx.cc.toolchain.built_in_include_directories if "/c++/" in folder + "/" and "%" not in folder]
    flags = ["--driver-mode=g++", "-std=gnu++17", "-fPIC", "-Wno-builtin-macro-redefined"] + _inherited_flags(hip_ctx.cc.flags)
    if "-nostdinc++" not in flags:
        flags += ["-stdlib++-isystem" + folder for folder in library]
    return flags

def _mode_flags(mode, on_device):
    if mode == "dbg":
        return ["-O0", "-g"]

    # nvcc optimises device code by default.
    if on_device:
        return ["-O3"]
    return ["-O2", "-ffunction-sections", "-fdata-sections"] if mode == "opt" else []

def _quote_argument(text):
    # Bazel's shell quoting will not do: clang takes a backslash for an escape even inside single quotes.
    return '"%s"' % text.replace("\\", "\\\\").replace('"', '\\"')

def _locate_sdk(hip_ctx, linker_inputs, program, is_shared):
    return struct(linker_inputs = locate_sdk_in_runfiles(hip_ctx, linker_inputs, program, is_shared), runfiles = [])

def _gnu_style_impl(_ctx):
    return [HipFlagStyleInfo(
        # function(hip_ctx) -> list[str]: the first flags of every HIP pass: driver, target, standard, libraries.
        compile_flags = _compile_flags,
        # function(hip_ctx) -> dict[str, str]: the environment of every HIP pass.
        environment = lambda _hip_ctx: {},
        # function(path) -> list[str]: includes a header before the source.
        force_include = lambda path: ["-include", path],
        # function(hip_ctx) -> list[str]: the first flags with which the host compiler builds C++ files.
        host_cxx_flags = lambda hip_ctx: [] if any([flag.startswith("-std=") for flag in hip_ctx.cc.copts]) else ["-std=gnu++17"],
        # function(hip_ctx, list[str]) -> list[str]: as user_flags, for the host compiler.
        host_flags = lambda _hip_ctx, flags: flags,
        # Formats that add an include folder, for each kind that a CompilationContext has.
        include_formats = struct(plain = "-I%s", quote = "-iquote%s", system = "-isystem%s"),
        # function(list[str]) -> list[str]: those of the host toolchain's flags that a pass needs too.
        inherited_flags = _inherited_flags,
        # function(list[str], label) -> list[str]: as user_flags, for linkopts.
        link_flags = lambda flags, _label: flags,
        # Whether the host toolchain has the OpenMP runtime that clang's code needs.
        links_openmp = False,
        # function(hip_ctx, depset[LinkerInput], program's name, is_shared) -> struct(linker_inputs, runfiles): lets
        # the program find the SDK's libraries, and those their kernels.
        locate_sdk = _locate_sdk,
        # function(compilation mode, on_device) -> list[str]: optimisation and debug information.
        mode_flags = _mode_flags,
        # A host object's suffix, and the flags with which our driver writes one.
        object = struct(suffix = ".pic.o", driver_flags = []),
        # Whether passes may use precompiled headers.
        precompiles = True,
        # function(list[str]) -> list[str]: passes on flags of clang's GNU-style driver.
        raw = lambda flags: flags,
        # function(the toolchain) -> str or None: why the platform cannot be built for with these flags.
        refusal = lambda _hip: None,
        # For a long command line: function(str) -> str that quotes an argument, and the flags that must stay outside.
        response_file = struct(quote = _quote_argument, outside = []),
        # function(list[str], label) -> list[str]: a user's copts, translated. Fails on one that would be ignored.
        user_flags = lambda flags, _label: flags,
    )]

gnu_style = rule(implementation = _gnu_style_impl, provides = [HipFlagStyleInfo])
