"""hip_binary: a hip_library that does the device link, and a cc_binary that does the host link."""

load("@rules_cc//cc:cc_binary.bzl", "cc_binary")
load(":attributes.bzl", "COMMON_ATTRIBUTES")
load(":library.bzl", "hip_binary_objects", "mark_plain_hip")

# Attributes that both targets need.
_SHARED = [
    "compatible_with",
    "data",
    "exec_compatible_with",
    "features",
    "restricted_to",
    "target_compatible_with",
    "testonly",
    "toolchains",
]

def hip_binary(name, **kwargs):
    """Builds an executable, or with `linkshared` a shared library, from CUDA, HIP, C and C++ sources.

    Args:
        name: the target's name. NAME.lib is taken too.
        **kwargs: the attributes that all three rules have, and those of cc_binary.
    """
    declare_program(name, is_test = False, **kwargs)

def declare_program(name, is_test, **kwargs):
    """Declares the two targets of a hip_binary.

    Args:
        name: as for hip_binary.
        is_test: whether the program is a hip_test's.
        **kwargs: as for hip_binary.
    """
    library = {key: kwargs[key] for key in _SHARED if key in kwargs}
    library |= {key: kwargs.pop(key) for key in COMMON_ATTRIBUTES if key in kwargs and key not in _SHARED}
    hip_binary_objects(
        name = name + ".lib",
        device_link = True,
        is_test = is_test,
        is_shared = kwargs.get("linkshared", False),
        program = name,
        tags = depset((kwargs.get("tags") or []) + ["manual"]).to_list(),
        visibility = ["//visibility:private"],
        **mark_plain_hip(library)
    )
    cc_binary(name = name, deps = [name + ".lib"], **kwargs)
