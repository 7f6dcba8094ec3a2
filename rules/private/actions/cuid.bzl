"""Compilation unit IDs, which tie a host object to its device code."""

load(":md5.bzl", "md5_low64")

def unit_id(label, source):
    """Returns an ID that differs when one file is built by two targets, and holds no absolute path.

    Args:
        label: the target's Label.
        source: a File.
    """
    return md5_low64("%s %s" % (label, source.short_path))

def unit_symbols(cuid):
    """Returns the symbols that the host object leaves to the back end.

    Args:
        cuid: what unit_id returned.

    Returns:
        A struct. `fatbin` names the device code. `handle` names a zeroed pointer in which the host object keeps
        the runtime's handle; all units of one device link must share one.
    """
    digest = md5_low64(cuid)
    return struct(fatbin = "__hip_fatbin_" + digest, handle = "__hip_gpubin_handle_" + digest)
