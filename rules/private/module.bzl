"""hip_module: device code as a file that a program loads at run time."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "use_cc_toolchain")
load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//toolchain:context.bzl", "hip_context", "new_unit")
load("//toolchain:hip_toolchain.bzl", "TOOLCHAIN_TYPE")
load("//toolchain:module.bzl", "write_recipe")
load("//toolchain/driver:passes.bzl", "driver_args")
load(":attributes.bzl", "COMMON_ATTRIBUTES", "MODULE_ATTRIBUTES", "attrs_of")
load(":expand.bzl", "include_folders")
load(":library.bzl", "RUNTIME_ATTRS", "expand_options", "sort_sources", "thrust_overlay")

_FOR_LINKING = ["additional_linker_inputs", "linkopts", "rdc"]

def _hip_module_impl(ctx):
    hip_ctx = hip_context(ctx, ctx.toolchains[TOOLCHAIN_TYPE].hip)
    sources = sort_sources(ctx.files.srcs, ctx.files.as_hip)
    if len(sources.hip) != 1 or sources.host or sources.prebuilt:
        fail("srcs: a module is one CUDA or HIP source and its headers. Give each source a hip_module, or include the others from it.")
    options = expand_options(ctx, hip_ctx)
    own = cc_common.create_compilation_context(
        defines = depset(options.defines),
        headers = depset(sources.headers + ctx.files.textual_hdrs),
        quote_includes = depset([ctx.label.workspace_root or ".", ctx.bin_dir.path + "/" + ctx.label.workspace_root]),
        system_includes = depset(include_folders(ctx)),
    )
    others = [dep[CcInfo].compilation_context for dep in ctx.attr.deps + [ctx.attr._runtime] + thrust_overlay(ctx, ctx.attr.deps)]
    context = cc_common.merge_compilation_contexts(compilation_contexts = [own] + others)
    output = ctx.outputs.out
    if hip_ctx.sdk.missing:
        # One of the headers is the action that says so.
        ctx.actions.symlink(output = output, target_file = [file for file in context.headers.to_list() if file.basename == "missing.h"][0])
    else:
        recipe = write_recipe(hip_ctx, context, options)
        unit = new_unit(ctx.label, sources.hip[0])
        ctx.actions.run(
            executable = hip_ctx.hip.driver,
            arguments = driver_args(hip_ctx, "module", output, [unit]) + [recipe.file.path, unit.source.path],
            inputs = depset([recipe.file, unit.source], transitive = [recipe.inputs]),
            outputs = [output],
            mnemonic = "HipModule",
            progress_message = "Compiling the module %{output}",
            toolchain = None,
        )
    return [DefaultInfo(files = depset([output]), runfiles = ctx.runfiles([output] + ctx.files.data))]

hip_module = rule(
    implementation = _hip_module_impl,
    doc = "Compiles one source's device code into the file that `cuModuleLoad` and its kin read.",
    attrs = RUNTIME_ATTRS | attrs_of({name: each for name, each in COMMON_ATTRIBUTES.items() if name not in _FOR_LINKING} | MODULE_ATTRIBUTES),
    fragments = ["cpp"],
    toolchains = [TOOLCHAIN_TYPE] + use_cc_toolchain(),
)
