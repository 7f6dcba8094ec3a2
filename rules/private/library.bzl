"""hip_library, which also compiles the sources of a hip_binary."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//toolchain:context.bzl", "hip_context", "new_unit")
load("//toolchain:hip_toolchain.bzl", "TOOLCHAIN_TYPE")
load("//toolchain:openmp.bzl", "openmp_libraries")
load("//toolchain/driver:clang_flags.bzl", "compat_defines", "sanitizer_flags")
load(":attributes.bzl", "COMMON_ATTRIBUTES", "HIP_EXTENSIONS", "HOST_EXTENSIONS", "LIBRARY_ATTRIBUTES", "attrs_of")
load(":conditions.bzl", "ONLY_FOR_AMD")
load(":device_link.bzl", "link_device_code", "pending_inputs")
load(":expand.bzl", "expand_defines", "expand_flags", "include_folders")
load(":link.bzl", "is_prebuilt", "link_library")

def sort_sources(files, as_hip):
    """Sorts a target's `srcs` by what is done with each.

    Args:
        files: the attribute's files.
        as_hip: those of them that are HIP whatever their extension.

    Returns:
        A struct of the lists `headers`, `hip`, `host` and `prebuilt`.
    """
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

def _asks_for_ndebug(ctx, hip_ctx):
    return any([each.removeprefix("-D").partition("=")[0] == "NDEBUG" for each in ctx.attr.defines + ctx.attr.local_defines + hip_ctx.cc.copts])

def expand_options(ctx, hip_ctx):
    """Checks and expands the attributes that say how a target's sources are compiled.

    Args:
        ctx: the rule context.
        hip_ctx: see toolchain/context.bzl.

    Returns:
        The `options` that a back end takes.
    """
    for attribute, smallest, example in [("cuda_arch", 100, "800 for sm_80"), ("cuda_version", 1000, "12040 for CUDA 12.4")]:
        value = getattr(ctx.attr, attribute)
        if value != 0 and value < smallest:
            fail("%s: %d is not how CUDA spells it. Write, for example, %s, or 0 for none." % (attribute, value, example))
    targets = ctx.attr.deps + ctx.attr.data + ctx.attr.additional_compiler_inputs + ctx.attr.textual_hdrs
    copts = expand_flags(ctx, "copts", targets)
    if getattr(ctx.attr, "is_test", False) and hip_ctx.mode == "opt" and not _asks_for_ndebug(ctx, hip_ctx):
        # The toolchain's NDEBUG would turn a test that checks with assert into one that cannot fail.
        copts = ["-UNDEBUG"] + copts
    return struct(
        compat = ctx.attr.compat,
        compat_defines = compat_defines(hip_ctx, ctx.attr.compat, ctx.attr.cuda_arch, ctx.attr.cuda_version, ctx.attr.fast_math),
        conlyopts = expand_flags(ctx, "conlyopts", targets),
        copts = copts,
        cxxopts = expand_flags(ctx, "cxxopts", targets),
        defines = expand_defines(ctx, "defines", targets),
        fast_math = ctx.attr.fast_math,
        hipopts = expand_flags(ctx, "hipopts", targets),
        host_cxxopts = expand_flags(ctx, "host_cxxopts", targets),
        inputs = ctx.files.additional_compiler_inputs,
        local_defines = expand_defines(ctx, "local_defines", targets),
        nvccopts = expand_flags(ctx, "nvccopts", targets),
    )

_ROCTHRUST = Label("//rocm:rocthrust")

def thrust_overlay(ctx, deps):
    """Returns, in a list, the headers without which rocThrust takes the compiler for nvcc, if a target needs them."""
    linked = depset(transitive = [dep[CcInfo].linking_context.linker_inputs for dep in deps])
    return [ctx.attr._thrust] if ctx.attr.compat != "off" and _ROCTHRUST in [each.owner for each in linked.to_list()] else []

def _public_context(ctx, hip_ctx, sources, options, deps):
    """Returns the CompilationContext for the targets that depend on this one."""
    textual = cc_common.create_compilation_context(headers = depset(sources.headers + ctx.files.textual_hdrs))
    context, _ = cc_common.compile(
        name = ctx.label.name,
        actions = ctx.actions,
        cc_toolchain = hip_ctx.cc.toolchain,
        feature_configuration = hip_ctx.cc.features,
        public_hdrs = ctx.files.hdrs,
        defines = options.defines,
        system_includes = include_folders(ctx),
        include_prefix = ctx.attr.include_prefix,
        strip_include_prefix = ctx.attr.strip_include_prefix,
        compilation_contexts = [textual] + [dep[CcInfo].compilation_context for dep in deps],
    )
    return context

def _compile_host(hip_ctx, sources, context, options):
    translate = lambda flags: hip_ctx.style.host_flags(hip_ctx, flags)
    has_standard = any([flag.startswith(("-std=", "/std:")) for flag in options.copts])
    _, outputs = cc_common.compile(
        name = hip_ctx.label.name + ".host",
        actions = hip_ctx.actions,
        cc_toolchain = hip_ctx.cc.toolchain,
        feature_configuration = hip_ctx.cc.features,
        srcs = sources,
        local_defines = options.compat_defines + options.local_defines,
        user_compile_flags = translate(sanitizer_flags(hip_ctx) + options.copts),
        conly_flags = translate(options.conlyopts),
        cxx_flags = ([] if has_standard else hip_ctx.style.host_cxx_flags(hip_ctx)) + translate(options.cxxopts + options.host_cxxopts),
        additional_inputs = options.inputs,
        compilation_contexts = [context],
    )
    return outputs

def _objects(ctx, hip_ctx, units, compiled, linker_inputs):
    """Returns the objects of the HIP sources, and the extra link inputs that rdc needs."""
    objects = [file for each in compiled for file in each.objects]
    extra_inputs = pending_inputs(hip_ctx, units, compiled) if ctx.attr.rdc else []
    if ctx.attr.device_link:
        inherited = [file for each in linker_inputs.to_list() for file in each.additional_inputs]
        linked = link_device_code(hip_context(ctx, hip_ctx.hip, rdc = True), extra_inputs + inherited)
        objects += linked.objects
        extra_inputs += linked.markers
    return objects, extra_inputs

def _unbuildable_object(ctx, hip_ctx):
    """Without an SDK, stands for the objects of the HIP sources. cc_shared_library ignores a target that has none."""
    headers = ctx.attr._runtime[CcInfo].compilation_context.headers.to_list()
    output = ctx.actions.declare_file("_hip/%s/missing%s" % (ctx.label.name, hip_ctx.style.object.suffix))
    ctx.actions.symlink(output = output, target_file = [header for header in headers if header.basename == "missing.h"][0])
    return output

def _hip_library_impl(ctx):
    hip = ctx.toolchains[TOOLCHAIN_TYPE].hip
    hip_ctx = hip_context(ctx, hip, ctx.attr.rdc)
    sources = sort_sources(ctx.files.srcs, ctx.files.as_hip)
    options = expand_options(ctx, hip_ctx)

    # Without an SDK, a target with no HIP file can still be built.
    deps = list(ctx.attr.deps)
    if sources.hip or not hip.sdk.missing:
        deps.append(ctx.attr._runtime)
    all_deps = ctx.attr.implementation_deps + deps
    public_context = _public_context(ctx, hip_ctx, sources, options, deps)
    private_deps = ctx.attr.implementation_deps + thrust_overlay(ctx, all_deps)
    context = cc_common.merge_compilation_contexts(
        compilation_contexts = [public_context] + [dep[CcInfo].compilation_context for dep in private_deps],
    )
    linker_inputs = depset(transitive = [dep[CcInfo].linking_context.linker_inputs for dep in all_deps], order = "topological")

    units = [] if hip.sdk.missing else [new_unit(ctx.label, source) for source in sources.hip]
    compiled = hip.backend.compile(hip_ctx, units, context, options) if units else []
    objects, extra_inputs = _objects(ctx, hip_ctx, units, compiled, linker_inputs)
    if sources.hip and hip.sdk.missing:
        objects.append(_unbuildable_object(ctx, hip_ctx))
    sdk_files = []
    if getattr(ctx.attr, "program", None):
        located = hip_ctx.style.locate_sdk(hip_ctx, linker_inputs, ctx.attr.program, ctx.attr.is_shared)
        linker_inputs, sdk_files = located.linker_inputs, located.runfiles
    library = link_library(
        hip_ctx,
        host_outputs = _compile_host(hip_ctx, sources.host, context, options),
        objects = objects,
        prebuilt = sources.prebuilt,
        runtimes = openmp_libraries(ctx, hip_ctx, options) if units else [],
        # If the SDK is missing, its one header is the action that says so.
        extra_inputs = extra_inputs + ctx.files.additional_linker_inputs + (context.headers.to_list() if hip.sdk.missing else []),
        flags = hip_ctx.style.link_flags(expand_flags(ctx, "linkopts", ctx.attr.deps + ctx.attr.additional_linker_inputs), ctx.label),
        # The objects that refer to a device link come later on the command line, too late to pull it in.
        alwayslink = ctx.attr.alwayslink or ctx.attr.device_link,
        # Until its device link, an rdc object refers to symbols that stay inside one binary.
        shared = not (ctx.attr.linkstatic or ctx.attr.rdc or ctx.attr.device_link),
        into_shared = getattr(ctx.attr, "is_shared", False),
        dependencies = linker_inputs,
    )

    # A shared library in srcs comes with those that it loads.
    needed = all_deps + ctx.attr.data + [each for each in ctx.attr.srcs if CcInfo in each]
    runfiles = ctx.runfiles(ctx.files.data + sdk_files).merge_all([each[DefaultInfo].default_runfiles for each in needed])
    return [
        CcInfo(compilation_context = public_context, linking_context = library.linking_context),
        DefaultInfo(
            files = depset(library.files, transitive = [context.headers] if sources.hip and hip.sdk.missing else []),
            runfiles = runfiles,
        ),
        OutputGroupInfo(
            # The cc rules' name for what must exist before a source can be compiled.
            compilation_prerequisites_INTERNAL_ = depset(ctx.files.srcs + options.inputs, transitive = [context.headers]),
            device_code = depset([file for each in compiled for file in each.device_files]),
        ),
        coverage_common.instrumented_files_info(
            ctx,
            source_attributes = ["srcs", "hdrs"],
            dependency_attributes = ["deps", "implementation_deps", "data"],
        ),
    ]

def _runtime(compat):
    return Label("//rocm:hip" if compat == "off" else "//cuda:runtime")

RUNTIME_ATTRS = {"_runtime": attr.label(default = _runtime), "_thrust": attr.label(default = "//toolchain/compat:thrust")}

_ATTRS = attrs_of(COMMON_ATTRIBUTES | LIBRARY_ATTRIBUTES) | RUNTIME_ATTRS

_RULE = dict(fragments = ["cpp"], provides = [CcInfo], toolchains = [TOOLCHAIN_TYPE] + use_cc_toolchain())

hip_library = rule(
    implementation = _hip_library_impl,
    doc = "Compiles CUDA, HIP, C and C++ sources into a library that `hip_*` and `cc_*` targets can depend on.",
    attrs = _ATTRS,
    **_RULE
)

def mark_plain_hip(attributes):
    """Makes a target that lists a .hip file incompatible with NVIDIA's GPUs.

    Args:
        attributes: the target's attributes.

    Returns:
        The attributes to declare it with.
    """
    srcs = attributes.get("srcs")
    if type(srcs) != "list" or not any([str(source).endswith(".hip") for source in srcs]):
        return attributes
    return attributes | {"target_compatible_with": (attributes.get("target_compatible_with") or []) + ONLY_FOR_AMD}

def hip_library_macro(name, **kwargs):
    """Compiles CUDA, HIP, C and C++ sources into a library.

    Args:
        name: the target's name.
        **kwargs: the rule's attributes.
    """
    hip_library(name = name, **mark_plain_hip(kwargs))

hip_binary_objects = rule(
    implementation = _hip_library_impl,
    doc = "The sources of a hip_binary, compiled.",
    attrs = _ATTRS | {
        "is_shared": attr.bool(doc = "Whether the program is a shared library."),
        "is_test": attr.bool(doc = "Whether the program is a hip_test's."),
        "program": attr.string(doc = "The name of the executable or the shared library."),
    },
    **_RULE
)
