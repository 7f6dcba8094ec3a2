"""Relocatable device code: carries it up to one device link.

The code travels as extra inputs of the host link, inside CcInfo, so it passes through any rule that passes on
libraries. A unit's files lie in a folder of their own, beside a marker, `.rdc`. The target that does the link adds a
`.linked` marker for the unit, so that no target above does it again.
"""

load("//toolchain:context.bzl", "unit_name")

_LINKED_FOLDER = "_hip/%s/_linked/"

def _marker(hip_ctx, path):
    marker = hip_ctx.actions.declare_file(path)
    hip_ctx.actions.write(marker, "")
    return marker

def pending_inputs(hip_ctx, units, compiled):
    """Returns the link inputs that hand compiled units to a device link further up.

    Args:
        hip_ctx: see toolchain/context.bzl.
        units: the results of new_unit.
        compiled: what the back end's compile() returned for them.
    """
    return [file for unit, each in zip(units, compiled) for file in [_marker(hip_ctx, unit.stem + ".rdc")] + each.device_files]

def link_device_code(hip_ctx, inputs):
    """Links all device code that still waits.

    Args:
        hip_ctx: see toolchain/context.bzl, with rdc.
        inputs: list[File], the extra link inputs of the target and of all that it depends on.

    Returns:
        A struct of `objects` and of `markers` to add to the link inputs. Both are empty if nothing waits.
    """
    waiting = {unit_name(file.short_path): [] for file in inputs if file.extension == "rdc"}
    for file in depset(inputs).to_list():
        if file.extension == "linked":
            waiting.pop(file.short_path.partition(_LINKED_FOLDER % file.owner.name)[2].removesuffix(".linked"), None)
        elif file.extension != "rdc":
            waiting.get(unit_name(file.short_path), []).append(file)
    if not waiting:
        return struct(markers = [], objects = [])
    units = [struct(device_files = files, name = name) for name, files in waiting.items()]
    return struct(
        markers = [_marker(hip_ctx, _LINKED_FOLDER % hip_ctx.label.name + name + ".linked") for name in waiting],
        objects = [hip_ctx.backend.link(hip_ctx, "_hip/%s/device_link" % hip_ctx.label.name, units)],
    )
