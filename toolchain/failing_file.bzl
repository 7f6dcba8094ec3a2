"""Reports a fault of the machine when a build first needs what is missing.

Unlike fail(), this prints no traceback, prints once however many targets are affected, and leaves queries
and unaffected targets working.
"""

def failing_file(ctx, name, message):
    """Declares a file that cannot be built.

    Args:
        ctx: the rule context.
        name: the file's name.
        message: what the failing action prints.

    Returns:
        The File.
    """
    prefix = "%s_/%s" % (ctx.label.name, name)
    output = ctx.actions.declare_file(prefix)
    text = ctx.actions.declare_file(prefix + ".txt")
    ctx.actions.write(text, "rules_hip: %s\n" % message)
    if ctx.configuration.host_path_separator == ";":
        script = ctx.actions.declare_file(prefix + ".bat")
        content = "@type \"%~dpn0.txt\" 1>&2\r\n@exit /b 1\r\n"
    else:
        script = ctx.actions.declare_file(prefix + ".sh")
        content = "#!/bin/sh\ncat \"${0%.sh}.txt\" >&2\nexit 1\n"
    ctx.actions.write(script, content, is_executable = True)
    ctx.actions.run(
        executable = script,
        inputs = [text],
        outputs = [output],
        mnemonic = "RocmCheck",
        progress_message = "Looking for ROCm",
        use_default_shell_env = True,
        toolchain = None,
    )
    return output
