"""Lets clang read launches written `<< <` and `>> >`, which nvcc accepts.

Clang has no flag for them, so it is given other bytes for the file. It still knows the file by its own path,
and lines and columns stay, so includes, messages and `__FILE__` are as they would be.
"""

JoinedHeadersInfo = provider(
    doc = "The headers of a target and its dependencies that have split chevrons.",
    fields = {"headers": "depset of the results of join_chevrons."},
)

def join_chevrons(unit, tool, file):
    """Declares what clang reads in place of a file.

    Args:
        unit: see unit.bzl.
        tool: toolchain/chevrons/cmd/join.
        file: a source or a header.

    Returns:
        A struct of `original` and `joined`.
    """
    if ";" in file.path:
        fail("split_chevrons: clang cannot stand in for %s, which has a semicolon in its path. Rename it." % file.short_path)
    joined = unit.actions.declare_file("_hip/%s/joined/%s" % (unit.label.name, file.short_path.replace("../", "external/")))
    unit.actions.run(
        executable = tool,
        arguments = [unit.actions.args().add(file).add(joined)],
        inputs = [file],
        outputs = [joined],
        mnemonic = "HipJoinChevrons",
        progress_message = "Joining the chevrons of %s" % file.short_path,
        toolchain = None,
    )
    return struct(joined = joined, original = file)

def remap_flags(files):
    """Returns clang's flags for some results of join_chevrons."""
    return [flag for each in files for flag in ["-Xclang", "-remap-file", "-Xclang", "%s;%s" % (each.original.path, each.joined.path)]]
