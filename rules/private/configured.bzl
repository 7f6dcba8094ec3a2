"""hip_configured_file: a file that a project's own build writes."""

def _hip_configured_file_impl(ctx):
    if ctx.file.src and ctx.attr.lines:
        fail("give either src or lines.")
    if ctx.file.src:
        ctx.actions.symlink(output = ctx.outputs.out, target_file = ctx.file.src)
    else:
        ctx.actions.write(ctx.outputs.out, "\n".join(ctx.attr.lines), is_executable = "".join(ctx.attr.lines[:1]).startswith("#!"))

hip_configured_file = rule(
    implementation = _hip_configured_file_impl,
    doc = "Holds a file that the project's own build makes, as hip_build.json recorded it.",
    attrs = {
        "lines": attr.string_list(doc = "Its lines, which are joined by line feeds."),
        "out": attr.output(doc = "The file.", mandatory = True),
        "src": attr.label(doc = "In place of `lines`, the file that it is a copy of.", allow_single_file = True),
    },
)
