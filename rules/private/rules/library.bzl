"""hip_library, which also compiles the sources of a hip_binary."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//rules/private:toolchain.bzl", "TOOLCHAIN_TYPE")
load("//rules/private/actions:chevrons.bzl", "JoinedHeadersInfo", "join_chevrons")
load("//rules/private/actions:compile.bzl", "compile_hip")
load("//rules/private/actions:device_link.bzl", "link_device_code", "pending_inputs")
load("//rules/private/actions:flags.bzl", "compat_defines", "sanitizer_flags")
load("//rules/private/actions:link.bzl", "is_prebuilt", "link_library")
load("//rules/private/actions:unit.bzl", "new_unit")
load(":attributes.bzl", "COMMON_ATTRIBUTES", "HIP_EXTENSIONS", "HOST_EXTENSIONS", "LIBRARY_ATTRIBUTES", "attrs_of")
load(":expand.bzl", "expand_defines", "expand_flags", "include_folders")

def _sort_sources(files, as_hip):
    for file in as_hip:
        if file not in files or file.extension not in HOST_EXTENSIONS:
            fail("as_hip: %s is not a C or C++ source in srcs. Add it there, or take it out here." % file.short_path)
    sources = struct(headers = [], hip = [], host = [], prebuilt = [])
    for file in files:
        if file.extension in HIP_EXTENSIONS or file in as_hip:
            sources.hip.append(file)
        elif file.extension in HOST_EXTENSIONS or file.is_directory:
            sources.host.append(file)
        else:
            (sources.prebuilt if is_prebuilt(file) else sources.headers).append(file)
    return sources

def _options(ctx, unit):
    for attribute, smallest, example in [("cuda_arch", 100, "800 for sm_80"), ("cuda_version", 1000, "12040 for CUDA 12.4")]:
        value = getattr(ctx.attr, attribute)
        if value != 0 and value < smallest:
            fail("%s: %d is not how CUDA spells it. Write, for example, %s, or 0 for none." % (attribute, value, example))
    targets = ctx.attr.deps + ctx.attr.data + ctx.attr.additional_compiler_inputs + ctx.attr.textual_hdrs
    return struct(
        compat = ctx.attr.compat,
        compat_defines = compat_defines(unit, ctx.attr.compat, ctx.attr.cuda_arch, ctx.attr.cuda_version, ctx.attr.fast_math),
        conlyopts = expand_flags(ctx, "conlyopts", targets),
        copts = expand_flags(ctx, "copts", targets),
        cxxopts = expand_flags(ctx, "cxxopts", targets),
        defines = expand_defines(ctx, "defines", targets),
        fast_math = ctx.attr.fast_math,
        hipopts = expand_flags(ctx, "hipopts", targets),
        inputs = ctx.files.additional_compiler_inputs,
        local_defines = expand_defines(ctx, "local_defines", targets),
    )

def _public_context(ctx, unit, sources, options, deps):
    """Returns the CompilationContext for the targets that depend on this one."""
    textual = cc_common.create_compilation_context(headers = depset(sources.headers + ctx.files.textual_hdrs))
    context, _ = cc_common.compile(
        name = ctx.label.name,
        actions = ctx.actions,
        cc_toolchain = unit.cc.toolchain,
        feature_configuration = unit.cc.features,
        public_hdrs = ctx.files.hdrs,
        defines = options.defines,
        system_includes = include_folders(ctx),
        include_prefix = ctx.attr.include_prefix,
        strip_include_prefix = ctx.attr.strip_include_prefix,
        compilation_contexts = [textual] + [dep[CcInfo].compilation_context for dep in deps],
    )
    return context

def _joined_headers(own, deps):
    return depset(own, transitive = [dep[JoinedHeadersInfo].headers for dep in deps if JoinedHeadersInfo in dep])

def _chevrons(ctx, unit, sources):
    """Returns what clang reads in place of files with split chevrons: here, and in the targets that depend on this one."""
    headers = sources.headers + ctx.files.hdrs + ctx.files.textual_hdrs
    joined = {}
    if ctx.attr.split_chevrons:
        files = [file for file in depset(sources.hip + headers).to_list() if not file.is_directory]
        joined = {file: join_chevrons(unit, ctx.executable._join_chevrons, file) for file in files}
    public = _joined_headers([joined[file] for file in headers if file in joined], ctx.attr.deps)
    private = _joined_headers([], ctx.attr.implementation_deps)
    return struct(headers = public.to_list() + private.to_list(), public = public, sources = joined)

def _compile_host(unit, sources, context, options):
    translate = lambda flags: unit.dialect.host_flags(unit, flags)
    has_standard = any([flag.startswith(("-std=", "/std:")) for flag in options.copts])
    _, outputs = cc_common.compile(
        name = unit.label.name + ".host",
        actions = unit.actions,
        cc_toolchain = unit.cc.toolchain,
        feature_configuration = unit.cc.features,
        srcs = sources,
        local_defines = options.compat_defines + options.local_defines,
        user_compile_flags = translate(sanitizer_flags(unit) + options.copts),
        conly_flags = translate(options.conlyopts),
        cxx_flags = ([] if has_standard else unit.dialect.host_cxx_flags(unit)) + translate(options.cxxopts),
        additional_inputs = options.inputs,
        compilation_contexts = [context],
    )
    return outputs

def _device_objects(ctx, unit, compiled, linker_inputs):
    """Returns the objects that hold device code, and the extra link inputs that rdc needs."""
    if ctx.attr.rdc:
        objects, extra_inputs = [], pending_inputs(unit, compiled)
    else:
        objects = [
            unit.backend.finish(unit, each.name, {id: [file] for id, file in each.device_files.items()}, [each.cuid])
            for each in compiled
        ]
        extra_inputs = []
    if ctx.attr.device_link:
        inherited = [file for each in linker_inputs.to_list() for file in each.additional_inputs]
        linked = link_device_code(new_unit(ctx, unit.hip, rdc = True), extra_inputs + inherited)
        objects += linked.objects
        extra_inputs += linked.markers
    return objects, extra_inputs

def _unbuildable_object(ctx, unit):
    """Without an SDK, stands for the objects of the HIP sources. cc_shared_library ignores a target that has none."""
    output = ctx.actions.declare_file("_hip/%s/missing%s" % (ctx.label.name, unit.dialect.object.suffix))
    ctx.actions.symlink(output = output, target_file = ctx.attr._hip[CcInfo].compilation_context.headers.to_list()[0])
    return output

def _hip_library_impl(ctx):
    hip = ctx.toolchains[TOOLCHAIN_TYPE].hip
    unit = new_unit(ctx, hip, ctx.attr.rdc)
    sources = _sort_sources(ctx.files.srcs, ctx.files.as_hip)
    options = _options(ctx, unit)

    # Without an SDK, a target with no HIP file can still be built.
    deps = list(ctx.attr.deps)
    if sources.hip or not hip.sdk.missing:
        deps.append(ctx.attr._hip if ctx.attr.compat == "off" else ctx.attr._cuda)
    all_deps = ctx.attr.implementation_deps + deps
    public_context = _public_context(ctx, unit, sources, options, deps)
    context = cc_common.merge_compilation_contexts(
        compilation_contexts = [public_context] + [dep[CcInfo].compilation_context for dep in ctx.attr.implementation_deps],
    )
    linker_inputs = depset(transitive = [dep[CcInfo].linking_context.linker_inputs for dep in all_deps], order = "topological")

    chevrons = _chevrons(ctx, unit, sources)
    compiled = compile_hip(unit, sources.hip, context, options, chevrons) if sources.hip and not hip.sdk.missing else []
    device_objects, extra_inputs = _device_objects(ctx, unit, compiled, linker_inputs)
    if sources.hip and hip.sdk.missing:
        device_objects.append(_unbuildable_object(ctx, unit))
    sdk_files = []
    if getattr(ctx.attr, "program", None):
        located = unit.dialect.locate_sdk(unit, linker_inputs, ctx.attr.program)
        linker_inputs, sdk_files = located.linker_inputs, located.runfiles
    library = link_library(
        unit,
        host_outputs = _compile_host(unit, sources.host, context, options),
        objects = [each.host_object for each in compiled] + device_objects,
        prebuilt = sources.prebuilt,
        # If the SDK is missing, its one header is the action that says so.
        extra_inputs = extra_inputs + ctx.files.additional_linker_inputs + (context.headers.to_list() if hip.sdk.missing else []),
        flags = unit.dialect.link_flags(expand_flags(ctx, "linkopts", ctx.attr.deps + ctx.attr.additional_linker_inputs), ctx.label),
        # The objects that refer to a device link come later on the command line, too late to pull it in.
        alwayslink = ctx.attr.alwayslink or ctx.attr.device_link,
        # Until its device link, an rdc object refers to symbols that stay inside one binary.
        shared = not (ctx.attr.linkstatic or ctx.attr.rdc or ctx.attr.device_link),
        dependencies = linker_inputs,
    )

    runfiles = ctx.runfiles(ctx.files.data + sdk_files).merge_all([each[DefaultInfo].default_runfiles for each in all_deps + ctx.attr.data])
    return [
        CcInfo(compilation_context = public_context, linking_context = library.linking_context),
        DefaultInfo(
            files = depset(library.files, transitive = [context.headers] if sources.hip and hip.sdk.missing else []),
            runfiles = runfiles,
        ),
        JoinedHeadersInfo(headers = chevrons.public),
        OutputGroupInfo(
            # The cc rules' name for what must exist before a source can be compiled.
            compilation_prerequisites_INTERNAL_ = depset(ctx.files.srcs + options.inputs, transitive = [context.headers]),
            device_code = depset([file for each in compiled for file in each.device_files.values()]),
        ),
        coverage_common.instrumented_files_info(
            ctx,
            source_attributes = ["srcs", "hdrs"],
            dependency_attributes = ["deps", "implementation_deps", "data"],
        ),
    ]

# Other targets then need no Go toolchain.
def _chevrons_tool(split_chevrons):
    return Label("//rules/private:join_chevrons") if split_chevrons else None

_ATTRS = attrs_of(COMMON_ATTRIBUTES | LIBRARY_ATTRIBUTES) | {
    "_cuda": attr.label(default = "//cuda:runtime"),
    "_hip": attr.label(default = "//rocm:hip"),
    "_join_chevrons": attr.label(default = _chevrons_tool, cfg = "exec", executable = True),
}

_RULE = dict(fragments = ["cpp"], provides = [CcInfo], toolchains = [TOOLCHAIN_TYPE] + use_cc_toolchain())

hip_library = rule(
    implementation = _hip_library_impl,
    doc = "Compiles CUDA, HIP, C and C++ sources into a library that `hip_*` and `cc_*` targets can depend on.",
    attrs = _ATTRS,
    **_RULE
)

hip_binary_objects = rule(
    implementation = _hip_library_impl,
    doc = "The sources of a hip_binary, compiled.",
    attrs = _ATTRS | {"program": attr.string(doc = "The executable's name; empty for a shared library.")},
    **_RULE
)
