"""The targets under //rocm: a component of whichever SDK the toolchain has, as a C++ library."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//rules/private:toolchain.bzl", "SDK_TYPE", "TOOLCHAIN_TYPE")
load("//rules/private/actions:flags.bzl", "PLATFORM_MACRO")
load("//rules/private/actions:link.bzl", "SOLIB_FOLDER")
load("//rules/private/actions:report.bzl", "failing_file")
load("//toolchain/libraries:table.bzl", "ROCM_COMPONENTS")

def _lacks(ctx, sdk, part):
    message = "the ROCm SDK at {root} lacks the {part} of {title}. Install {title} there, or choose another SDK with ROCM_PATH."
    title = ROCM_COMPONENTS[ctx.attr.component]["title"]
    return failing_file(ctx, "missing.h", message.format(part = part, root = sdk.root, title = title))

def _rocm_headers_impl(ctx):
    sdk = ctx.toolchains[SDK_TYPE].sdk
    name = ctx.attr.component
    if sdk.missing:
        # Every other component depends on hip, so this is said once.
        own = dict(headers = depset([failing_file(ctx, "missing.h", sdk.missing)] if name == "hip" else []))
    elif name not in sdk.components:
        own = dict(headers = depset([_lacks(ctx, sdk, "headers")]))
    else:
        own = dict(
            defines = depset([PLATFORM_MACRO]),
            headers = sdk.components[name].headers,
            system_includes = depset([sdk.include_dir]),
        )
    return [cc_common.merge_cc_infos(
        direct_cc_infos = [CcInfo(compilation_context = cc_common.create_compilation_context(**own))],
        cc_infos = [dep[CcInfo] for dep in ctx.attr.deps],
    )]

rocm_headers = rule(
    implementation = _rocm_headers_impl,
    doc = "A component's headers alone.",
    attrs = {
        "component": attr.string(mandatory = True),
        "deps": attr.label_list(providers = [CcInfo]),
    },
    provides = [CcInfo],
    toolchains = [SDK_TYPE],
)

def _library_to_link(ctx, **kwargs):
    cc_toolchain = find_cc_toolchain(ctx)
    return cc_common.create_library_to_link(
        actions = ctx.actions,
        cc_toolchain = cc_toolchain,
        feature_configuration = cc_common.configure_features(ctx = ctx, cc_toolchain = cc_toolchain),
        **kwargs
    )

def _elf_inputs(ctx, component):
    """Links the library only into programs that use it, and apart from that, puts it where they will look."""
    library = component.shared_library

    # The SDK's libraries depend on system libraries that the linker does not see.
    flags = ["-Wl,--push-state,--as-needed", library.path, "-Wl,--pop-state", "-Wl,--allow-shlib-undefined"]
    nothing = ctx.actions.declare_file(ctx.label.name + ".ifso")
    ctx.actions.write(nothing, "/* A linker script that links nothing. */\n")
    siblings = [file for file in component.data.to_list() if file.dirname == library.dirname and ".so" in file.basename]
    return [
        cc_common.create_linker_input(owner = ctx.label, user_link_flags = flags, additional_inputs = depset([library])),
        cc_common.create_linker_input(owner = ctx.label, libraries = depset([
            _library_to_link(
                ctx,
                dynamic_library = file,
                dynamic_library_symlink_path = "%s/%s" % (SOLIB_FOLDER, file.basename),
                interface_library = nothing,
            )
            for file in depset([library] + siblings).to_list()
        ])),
    ]

def _windows_inputs(ctx, component):
    dlls = [file for file in component.data.to_list() if file.extension == "dll"]
    libraries = [
        _library_to_link(ctx, dynamic_library = dll, interface_library = component.import_library)
        for dll in [component.shared_library] + dlls
    ]
    return [cc_common.create_linker_input(owner = ctx.label, libraries = depset(libraries))]

def _rocm_library_impl(ctx):
    hip = ctx.toolchains[TOOLCHAIN_TYPE].hip
    component = None if hip.sdk.missing else hip.sdk.components.get(ctx.attr.component)
    infos = [ctx.attr.headers[CcInfo]]
    runfiles = ctx.runfiles()
    inputs = []
    if hip.backend.libraries != None:
        stand_in = hip.backend.libraries.get(ctx.attr.component)
        infos += [stand_in] if stand_in else []
    elif component and component.shared_library:
        inputs = (_windows_inputs if component.import_library else _elf_inputs)(ctx, component)
        runfiles = ctx.runfiles([component.shared_library], transitive_files = component.data)
    elif component and "library" in ROCM_COMPONENTS[component.name]:
        inputs = [cc_common.create_linker_input(owner = ctx.label, additional_inputs = depset([_lacks(ctx, hip.sdk, "library")]))]
    if component and ctx.attr.component == "hip" and hip.sdk.builtins:
        # As a flag, so that any number of shared libraries may hold it.
        builtins = hip.sdk.builtins
        inputs.append(cc_common.create_linker_input(owner = ctx.label, user_link_flags = [builtins.path], additional_inputs = depset([builtins])))
    if ctx.attr.component == "hip" and hip.sanitize == "address" and not hip.backend.libraries:
        inputs.append(cc_common.create_linker_input(owner = ctx.label, user_link_flags = ["-fsanitize=address"]))
    infos.append(CcInfo(linking_context = cc_common.create_linking_context(linker_inputs = depset(inputs))))
    return [
        cc_common.merge_cc_infos(direct_cc_infos = infos, cc_infos = [dep[CcInfo] for dep in ctx.attr.deps]),
        DefaultInfo(runfiles = runfiles.merge_all([dep[DefaultInfo].default_runfiles for dep in ctx.attr.deps])),
    ]

rocm_library = rule(
    implementation = _rocm_library_impl,
    doc = "A component's headers, and its library or the back end's stand-in for that.",
    attrs = {
        "component": attr.string(mandatory = True),
        "deps": attr.label_list(providers = [CcInfo]),
        "headers": attr.label(providers = [CcInfo], mandatory = True),
    },
    fragments = ["cpp"],
    provides = [CcInfo],
    toolchains = [TOOLCHAIN_TYPE] + use_cc_toolchain(),
)

def rocm_component_targets(name):
    """Declares NAME and NAME_headers for an entry of the table.

    Args:
        name: the component.
    """
    entry = ROCM_COMPONENTS[name]
    deps = entry.get("deps", []) + ([] if name == "hip" else ["hip"])
    needs = []
    if not entry.get("cpu"):
        needs += _only_if("//rules:device_cpu", "a_real_gpu_since_the_cpu_device_lacks_this_library")
    if entry.get("linux_only"):
        needs += _only_if("@platforms//os:windows", "linux_since_rocm_for_windows_lacks_this_library")
    rocm_headers(name = name + "_headers", component = name, deps = [dep + "_headers" for dep in deps])
    rocm_library(name = name, component = name, deps = deps, headers = name + "_headers", target_compatible_with = needs)

def _only_if(condition, constraint):
    return select({condition: ["//rules/private:" + constraint], "//conditions:default": []})
