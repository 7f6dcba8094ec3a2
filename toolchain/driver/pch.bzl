"""Precompiled headers. Most of a small file's compile time is parsing the HIP and compat headers.

A pass uses one only if its result is the same as without. Targets whose flags leave the headers alone share the
toolchain's. Those that change them get one that is shared within the package. Those whose effect on the headers
is unknown get none. Sources of one target that open with the same headers of Thrust or CUB also share those; see
passes.bzl.
"""

load("//toolchain:context.bzl", "hip_context")
load(":clang_flags.bzl", "compat_defines", "header_inputs", "pass_flags", "prelude_flags", "tool_environment")

# Headers that the precompiled ones reach through the include path, so that a target's own would take their place.
_SYSTEM_HEADERS = {name + ".h": None for name in """alloca assert ctype endian errno features fenv float inttypes
limits locale malloc math memory pthread sched signal stdarg stdbool stddef stdint stdio stdlib string strings
syscall time unistd wchar wctype channel_descriptor driver_functions driver_types library_types vector_functions
vector_types""".replace("\n", " ").split(" ")}
_SYSTEM_PREFIXES = ("bits/", "cuda", "device_", "gnu/", "hip/", "rules_hip/", "sys/")

def _reads_macro(sdk, name):
    # Names that start with an underscore belong to the system's headers.
    return name in sdk.header_identifiers or name == "NDEBUG" or name.startswith(("_", "RULES_HIP_", "CU", "cu"))

def flags_for_headers(sdk, flags):
    """Picks the flags that can change what the precompiled headers mean.

    Args:
        sdk: RocmSdkInfo.
        flags: a target's copts and defines, GNU style.

    Returns:
        A list, or None if the effect of some flag is unknown.
    """
    picked = []
    for flag in flags:
        if flag.startswith(("-D", "-U")) and len(flag) > 2:
            if _reads_macro(sdk, flag[2:].partition("=")[0].partition("(")[0]):
                picked.append(flag)
        elif "/" in flag or flag.startswith(("-Wp,", "-fplugin", "-fprofile", "-fmodule")) or flag == "-mllvm":
            return None
        elif flag.startswith(("-std=", "-O", "-f", "-m", "-g", "-pthread")):
            picked.append(flag)
        elif not flag.startswith(("-W", "-w", "-pedantic")):
            return None
    return picked

def shadows_system_headers(hip_ctx, context):
    """Tells whether a target's include folders hold a header that the precompiled ones include.

    Args:
        hip_ctx: see toolchain/context.bzl.
        context: the target's CompilationContext.

    Returns:
        A bool.
    """
    ours = Label("//toolchain/compat:runtime")
    own_folders = ("/".join([part for part in [ours.workspace_root, ours.package] if part]) + "/", hip_ctx.sdk.include_dir)
    folders = [
        "" if folder == "." else folder + "/"
        for folder in depset(transitive = [context.includes, context.system_includes]).to_list()
        if not any([part in folder for part in own_folders])
    ]

    # Flattening the headers is costly, and most targets have no such folder.
    for header in context.headers.to_list() if folders else []:
        for folder in folders:
            if header.path.startswith(folder):
                name = header.path[len(folder):]
                if name in _SYSTEM_HEADERS or name.startswith(_SYSTEM_PREFIXES) or ("." not in name and "/" not in name):
                    return True
    return False

def has_heavy_headers(sdk, context):
    """Tells whether a target can include rocPRIM, which Thrust and CUB are made of.

    Args:
        sdk: RocmSdkInfo.
        context: the target's CompilationContext.

    Returns:
        A bool.
    """
    return "rocprim" in sdk.components and sdk.components["rocprim"].headers.to_list()[0] in context.headers.to_list()

def _digest(text):
    # Texts that hash() confuses, such as Aa and BB, differ backwards. Bazel refuses two actions for one file.
    return "%x_%x" % (hash(text) & 0xffffffff, hash(text[::-1]) & 0xffffffff)

def _precompile(hip_ctx, key):
    flags, compat = key

    # Targets of one package that declare the same action share it.
    stem = "_hip_pch/" + _digest(repr(key))
    source = hip_ctx.actions.declare_file(stem + ".hip")
    output = hip_ctx.actions.declare_file(stem + ".pch")
    hip_ctx.actions.write(source, "")

    args = hip_ctx.actions.args().add_all(flags)
    inputs = header_inputs(hip_ctx)
    system = hip_ctx.style.include_formats.system
    if compat != "off":
        args.add_all(hip_ctx.hip.compat.system_includes, format_each = system)
        args.add_all(hip_ctx.hip.compat.includes, format_each = system)
        args.add_all(prelude_flags(hip_ctx, compat))
        inputs.append(hip_ctx.hip.compat.headers)
    args.add(hip_ctx.sdk.include_dir, format = system)
    args.add_all(hip_ctx.style.raw(["-Qunused-arguments", "-fpch-instantiate-templates", "-S"]))
    args.add_all(["-Xclang", "-emit-pch", "-Xclang", "-fno-pch-timestamp", "-o", output, "-x", "hip", source])
    hip_ctx.actions.run(
        executable = hip_ctx.sdk.clang.executable,
        arguments = [args],
        inputs = depset([source], transitive = inputs + [hip_ctx.sdk.clang.files, hip_ctx.sdk.bitcode]),
        outputs = [output],
        env = tool_environment(hip_ctx),
        mnemonic = "HipPrecompile",
        progress_message = "Precompiling the HIP headers",
        toolchain = None,
    )
    return struct(file = output, inputs = [output, source])

def _key(flags, compat):
    return (tuple(flags), compat)

def shared_headers(ctx, hip):
    """Declares the headers for targets with default flags. Bazel builds only those that a pass asks for.

    Args:
        ctx: the toolchain's rule context.
        hip: the toolchain, so far.

    Returns:
        A dict for precompiled_header to look into.
    """
    hip_ctx = hip_context(ctx, hip)
    headers = {}
    for compat in ["warp32", "native", "off"]:
        picked = flags_for_headers(hip.sdk, ["-D" + define for define in compat_defines(hip_ctx, compat)] + hip_ctx.cc.copts)
        for target in [None] + hip.targets if picked != None else []:
            key = _key(pass_flags(hip_ctx, target, compat) + hip_ctx.style.user_flags(picked, hip_ctx.label), compat)
            headers[key] = _precompile(hip_ctx, key)
    return headers

def precompiled_header(hip_ctx, flags, compat):
    """Finds or declares the header for a pass.

    Args:
        hip_ctx: see toolchain/context.bzl.
        flags: the pass's flags, with only those of the user's that flags_for_headers picked.
        compat: the attribute.

    Returns:
        A struct of the header's `file`, and the `inputs` of a pass that uses it.
    """
    key = _key(flags, compat)
    return hip_ctx.hip.shared_headers.get(key) or _precompile(hip_ctx, key)
