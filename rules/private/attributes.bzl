"""The attributes of the rules. docs/reference.md is generated from their docs."""

load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//toolchain/catalog/nvcc:defaults.bzl", "DEFAULTS")

HIP_EXTENSIONS = ["cu", "hip"]
HOST_EXTENSIONS = ["c", "cc", "cpp", "cxx", "c++", "C", "S", "s", "asm"]

def _attribute(kind, doc, **kwargs):
    return struct(attr = getattr(attr, kind)(doc = doc, **kwargs), default = kwargs.get("default"), doc = doc, kind = kind)

COMMON_ATTRIBUTES = {
    "srcs": _attribute(
        "label_list",
        "`.cu` and `.hip` files are compiled as HIP. C, C++ and assembly files go to the host compiler and see only the forwarding headers. Object files and libraries are linked. Any other file is a private header.",
        allow_files = True,
    ),
    "as_hip": _attribute("label_list", "C and C++ files of `srcs` that are compiled as HIP, as they are by `nvcc -x cu`.", allow_files = True),
    "deps": _attribute("label_list", "`hip_library` and `cc_*` targets, such as `@rules_hip//cuda:cublas`.", providers = [CcInfo]),
    "data": _attribute("label_list", "Files needed at run time.", allow_files = True),
    "compat": _attribute(
        "string",
        "`warp32`: CUDA's names, and its 32-lane warps on every architecture. `native`: CUDA's names, hardware waves and 64-bit masks. `off`: plain HIP.",
        default = DEFAULTS["compat"],
        values = ["warp32", "native", "off"],
    ),
    "cuda_arch": _attribute("int", "What `__CUDA_ARCH__` claims. 0 leaves it undefined.", default = DEFAULTS["cuda_arch"]),
    "cuda_version": _attribute("int", "What `CUDART_VERSION` claims. 0 leaves it undefined.", default = DEFAULTS["cuda_version"]),
    "fast_math": _attribute("bool", "The part of nvcc's `--use_fast_math` that keeps NaN and infinity working.", default = False),
    "rdc": _attribute(
        "bool",
        "Relocatable device code: kernels may use device functions and variables of other `rdc` files. They are linked once, by the `hip_binary`, `hip_test` or `device_link` library above them.",
        default = False,
    ),
    "copts": _attribute("string_list", "Compiler flags for all sources, and for both passes of a HIP file."),
    "conlyopts": _attribute("string_list", "Compiler flags for C files."),
    "cxxopts": _attribute("string_list", "Compiler flags for C++ and HIP files. The standard is C++17 unless a flag names another."),
    "host_cxxopts": _attribute("string_list", "Compiler flags for C++ files that are not compiled as HIP."),
    "hipopts": _attribute("string_list", "Compiler flags for HIP files alone, such as `-munsafe-fp-atomics`."),
    "nvccopts": _attribute("string_list", "Flags that go to nvcc as they are, when the target is built for NVIDIA's GPUs."),
    "defines": _attribute("string_list", "Macros for this target and all that depend on it."),
    "local_defines": _attribute("string_list", "Macros for this target alone."),
    "includes": _attribute("string_list", "Include folders, relative to the package, for this target and all that depend on it."),
    "linkopts": _attribute("string_list", "Flags for the host link."),
    "additional_compiler_inputs": _attribute("label_list", "Files that `copts` refer to.", allow_files = True),
    "additional_linker_inputs": _attribute("label_list", "Files that `linkopts` refer to.", allow_files = True),
    "textual_hdrs": _attribute("label_list", "Files that are included but cannot be compiled alone, such as a `.cu` file that a test includes.", allow_files = True),
}

LIBRARY_ATTRIBUTES = {
    "hdrs": _attribute("label_list", "Headers for the targets that depend on this one.", allow_files = True),
    "implementation_deps": _attribute("label_list", "Like `deps`, but their headers and defines stay private to this target.", providers = [CcInfo]),
    "strip_include_prefix": _attribute("string", "The prefix to remove from the paths of `hdrs`."),
    "include_prefix": _attribute("string", "The prefix to add to the paths of `hdrs`."),
    "alwayslink": _attribute("bool", "Link every object, even one that nothing refers to.", default = False),
    "linkstatic": _attribute("bool", "Make no shared library of this target.", default = False),
    "device_link": _attribute(
        "bool",
        "Link here the `rdc` code of this target and its dependencies. Needed below a `cc_binary`, `cc_test` or `cc_shared_library`, which have no device link. Implies `alwayslink`.",
        default = False,
    ),
}

MODULE_ATTRIBUTES = {
    "out": _attribute("output", "The file's name, as the program asks for it. Its extension makes no difference.", mandatory = True),
}

TEST_ATTRIBUTES = {
    "gpus": _attribute("int", "How many devices the test gets for itself. With 0 it needs none, and runs on any host.", default = 1),
    "expected_faults": _attribute("string_list", "The faults that the test means to have, as `KIND`, `KIND:FILE` or `KIND:FILE:LINE`. They are reported, and do not fail it. See [the kinds](cpu-device.md#expecting-a-fault)."),
    "expected_output": _attribute("string", "A regular expression (RE2) that the output must match, for programs that exit with 0 even when they fail."),
    "forbidden_output": _attribute("string", "A regular expression (RE2) that the output must not match."),
    "expected_exit": _attribute(
        "string",
        "Which exit statuses pass: `zero`, `nonzero` or `any`. A crash never does.",
        default = "zero",
        values = ["zero", "nonzero", "any"],
    ),
    "working_directory": _attribute("string", "The folder in which the test starts, relative to the package. The default is Bazel's: the repository's root."),
    "env": _attribute("string_dict", "Environment variables."),
    "env_inherit": _attribute("string_list", "Environment variables to take from the caller."),
}

# What a hip_test may have in place of sources. The macro takes these.
TEST_COMMANDS = {
    "program": _attribute("label", "In place of sources: a `hip_binary` to run, so that several tests can share one."),
    "script": _attribute(
        "string_list",
        "In place of sources: Bash commands, each of which must succeed. They run in a copy of `data`, and in them and in `env`, `${PACKAGE}` is the package's folder there.",
    ),
    "script_files": _attribute("label_keyed_string_dict", "Programs and other built files, each with the path from the package at which `script` finds it."),
}

def attrs_of(attributes):
    """Returns a table above in the form that rule() takes."""
    return {name: attribute.attr for name, attribute in attributes.items()}
