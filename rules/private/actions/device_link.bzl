"""Relocatable device code: carries it up to one device link.

The code travels as extra inputs of the host link, inside CcInfo, so it passes through any rule that passes on
libraries. Each file lies in a folder named after its unit's ID, beside a marker: `.rdc` while the unit waits for
its device link. The target that does the link adds a `.linked` marker, so that no target above does it again.
"""

load(":compile.bzl", "target_file_name")

def _marker(unit, path):
    marker = unit.actions.declare_file(path)
    unit.actions.write(marker, "")
    return marker

def _cuid(file):
    return file.dirname.rpartition("/")[2]

def pending_inputs(unit, compiled):
    """Returns the link inputs that hand compiled units to a device link further up.

    Args:
        unit: see unit.bzl.
        compiled: what compile_hip returned.
    """
    return [file for each in compiled for file in [_marker(unit, each.name + ".rdc")] + each.device_files.values()]

def link_device_code(unit, inputs):
    """Links all device code that still waits.

    Args:
        unit: see unit.bzl, with rdc.
        inputs: list[File], the extra link inputs of the target and of all that it depends on.

    Returns:
        A struct of `objects` and of `markers` to add to the link inputs. Both are empty if nothing waits.
    """
    linked = {_cuid(file): None for file in inputs if file.extension == "linked"}
    waiting = {_cuid(file): file for file in inputs if file.extension == "rdc" and _cuid(file) not in linked}
    if not waiting:
        return struct(markers = [], objects = [])

    by_path = {file.path: file for file in inputs}
    device_files = {
        target.id: [
            by_path[marker.path.removesuffix("rdc") + target_file_name(target.id) + unit.backend.device_suffix(unit)]
            for marker in waiting.values()
        ]
        for target in unit.targets
    }
    folder = "_hip/" + unit.label.name
    return struct(
        markers = [_marker(unit, "%s/%s/unit.linked" % (folder, cuid)) for cuid in waiting],
        objects = [unit.backend.finish(unit, folder + "/device_link", device_files, waiting.keys())],
    )
