"""Changes the flags below a target without rebuilding the tools there.

Bazel carries Starlark flags into the exec configuration, so each change would give the Go tools, and Go's
standard library, another output folder. A transition therefore records the flags that it found, and a tool
goes back to them.
"""

load(":flags.bzl", "FLAGS")

_RECORD = str(Label("//toolchain/settings:original_flags"))

def _label(name):
    return str(Label("//rules:" + name))

# The inputs and outputs of a transition that calls with_flags.
FLAG_LABELS = [_label(name) for name in FLAGS] + [_RECORD]

def with_flags(settings, **changes):
    """Returns the outputs of a transition that changes some flags.

    Args:
        settings: the transition's inputs, which include FLAG_LABELS.
        **changes: new values, by the flag's name.
    """
    found = {label: settings[label] for label in FLAG_LABELS}
    record = settings[_RECORD] or json.encode(found)
    return found | {_label(name): value for name, value in changes.items()} | {_RECORD: record}

def original_flags(settings):
    """Returns the outputs of a transition that undoes every with_flags."""
    return json.decode(settings[_RECORD]) if settings[_RECORD] else {label: settings[label] for label in FLAG_LABELS}

_restore = transition(implementation = lambda settings, _attr: original_flags(settings), inputs = FLAG_LABELS, outputs = FLAG_LABELS)

def _hip_tool_impl(ctx):
    binary = ctx.attr.binary[0][DefaultInfo]
    program = binary.files_to_run.executable
    link = ctx.actions.declare_file("%s_/%s" % (ctx.label.name, program.basename))
    ctx.actions.symlink(output = link, target_file = program, is_executable = True)
    return [DefaultInfo(executable = link, runfiles = binary.default_runfiles)]

hip_tool = rule(
    implementation = _hip_tool_impl,
    doc = "A program that does not depend on the flags, built once whatever transitions did to them.",
    attrs = {"binary": attr.label(cfg = _restore, executable = True, mandatory = True)},
    executable = True,
)
