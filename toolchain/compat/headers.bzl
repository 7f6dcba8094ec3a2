"""Divides include/ among CUDA's libraries, so that a target sees only those that it depends on."""

load("//toolchain/catalog/libraries:libraries.bzl", "CUDA_LIBRARIES")

def library_headers(name):
    """Returns the files under include/ that belong to one of CUDA's libraries.

    Args:
        name: the library's name in toolchain/catalog/libraries/libraries.bzl.

    Returns:
        A list of paths.
    """
    public = [header + "**" if header.endswith("/") else header for header in CUDA_LIBRARIES[name]["headers"]]

    # cuRAND's two halves share their names, and the host half depends on the other.
    stem = {"curand": None, "curand_kernel": "curand"}.get(name, name)
    own = ["rules_hip/" + pattern % stem for pattern in ["%s.h", "%s/**", "api/%s.h", "api/%s_*.h", "generated/%s.h", "generated/%s_*.h"] if stem]
    return native.glob(["include/" + pattern for pattern in public + own], allow_empty = True)
