"""The targets under //rocm: a component of whichever SDK the toolchain has, as a C++ library."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//toolchain:failing_file.bzl", "failing_file")
load("//toolchain:hip_toolchain.bzl", "SDK_TYPE", "TOOLCHAIN_TYPE")
load("//toolchain:linking.bzl", "elf_link", "library_to_link", "link_part", "merge_link_parts")
load("//toolchain/catalog/libraries:libraries.bzl", "ROCM_COMPONENTS")
load("//toolchain/driver:clang_flags.bzl", "PLATFORM_MACRO")
load(":conditions.bzl", "ONLY_FOR_AMD")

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

def _windows_link(ctx, component):
    dlls = [file for file in component.data.to_list() if file.extension == "dll"]
    return link_part([
        library_to_link(ctx, dynamic_library = dll, interface_library = component.import_library)
        for dll in [component.shared_library] + dlls
    ])

def _sdk_links(ctx, hip, component):
    links = []
    if component.shared_library:
        links.append(_windows_link(ctx, component) if component.import_library else elf_link(ctx, component.shared_library, component.data))
    elif "library" in ROCM_COMPONENTS[component.name]:
        links.append(link_part(files = [_lacks(ctx, hip.sdk, "library")]))
    if component.name == "hip" and hip.sanitize == "address":
        links.append(link_part(flags = ["-fsanitize=address"]))
    return links

def _rocm_library_impl(ctx):
    hip = ctx.toolchains[TOOLCHAIN_TYPE].hip
    name = ctx.attr.component
    component = None if hip.sdk.missing else hip.sdk.components.get(name)
    links = []
    runfiles = ctx.runfiles()
    if component and hip.backend.libraries == None:
        links = _sdk_links(ctx, hip, component)
        runfiles = ctx.runfiles([component.shared_library] if component.shared_library else [], transitive_files = component.data)
    elif component and name in hip.backend.libraries:
        links = hip.backend.libraries[name].linking_context.linker_inputs.to_list()
    if component and name == "hip" and hip.sdk.builtins:
        # As a flag, so that any number of shared libraries may hold it.
        links.append(link_part(flags = [hip.sdk.builtins.path], files = [hip.sdk.builtins]))
    own = CcInfo(linking_context = merge_link_parts(ctx.label, links))
    return [
        cc_common.merge_cc_infos(direct_cc_infos = [ctx.attr.headers[CcInfo], own], cc_infos = [dep[CcInfo] for dep in ctx.attr.deps]),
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
    needs = ONLY_FOR_AMD
    if not entry.get("cpu"):
        needs = needs + _only_if("//rules:device_cpu", "a_real_gpu_since_the_cpu_device_lacks_this_library")
    if entry.get("linux_only"):
        needs = needs + _only_if("@platforms//os:windows", "linux_since_rocm_for_windows_lacks_this_library")
    rocm_headers(name = name + "_headers", component = name, deps = [dep + "_headers" for dep in deps], target_compatible_with = ONLY_FOR_AMD)
    rocm_library(name = name, component = name, deps = deps, headers = name + "_headers", target_compatible_with = needs)

def _only_if(condition, constraint):
    return select({condition: ["//rules/private:" + constraint], "//conditions:default": []})
