"""What the rules know of an SDK, a back end and a flag style. They see all three through the toolchain."""

RocmComponentInfo = provider(
    doc = "One component of an SDK; see toolchain/catalog/libraries/libraries.bzl.",
    fields = {
        "data": "depset[File]: what its library loads at run time.",
        "headers": "depset[File]",
        "import_library": "File or None: on Windows, the .lib or .dll.a to link with.",
        "name": "str",
        "shared_library": "File or None: named as the loader asks for it (SONAME, or the DLL's name).",
    },
)

RocmSdkInfo = provider(
    doc = "A ROCm SDK. Each tool is a struct(executable: File, files: depset[File]).",
    fields = {
        "bitcode": "depset[File]: the device libraries.",
        "bitcode_dir": "str: their folder, as an exec path.",
        "builtins": "File or None: clang's builtins archive, which has the bf16 conversions that old libgcc lacks.",
        "clang": "The tool. Its files are the program and its shared libraries.",
        "components": "dict[str, RocmComponentInfo]: those that are present.",
        "header_identifiers": "dict[str, None]: every identifier in the HIP headers and clang's HIP wrappers.",
        "hip_version": "str: such as 7.2.53211.",
        "include_dir": "str: exec path.",
        "lld": "The tool: lld, in clang's folder.",
        "missing": "str or None: why there is no SDK. If set, no other field is.",
        "openmp": "File or None: LLVM's OpenMP runtime, for Linux.",
        "resource_dir": "str: clang's resource folder, as an exec path.",
        "resource_headers": "depset[File]: clang's own headers.",
        "root": "str: where the SDK came from, for messages only.",
        "runtime_loads": "bool: false if no program for a GPU can start on the host.",
        "tools": "dict[str, tool]: other LLVM programs that the SDK has, by name: opt, llvm-link, lld-link.",
    },
)

HipBackendInfo = provider(
    doc = "A back end: makes host objects of CUDA and HIP sources. context.bzl documents `hip_ctx` and units.",
    fields = {
        "archs": "function(list[target]) -> list[target]: which of the requested targets get device code.",
        "compile": """function(hip_ctx, units, CompilationContext, options) -> list[struct]: declares the actions for a
target's units, with its attributes as `options`. Each struct has `objects`, which are position-independent, and
`device_files`. With `hip_ctx.rdc` the objects lack the device code, and link() gets those files.""",
        "libraries": """dict[str, CcInfo] or None: by component name, what to link in place of the SDK's shared
libraries. None means the SDK's own.""",
        "link": """function(hip_ctx, stem, units) -> File: declares the device link of a whole program, which ends in one
more object. Each unit has its `name` and its `device_files`.""",
        "module": """function(hip_ctx, CompilationContext, options) -> struct: how the driver makes a module of one source.
It has the command of each pass in `passes`, by target ID; the command `join`, which may be empty; their `env`; and a list
of depsets of `inputs`. See module.bzl.""",
        "name": "str: the value of the `device` flag.",
        "needs_gpu": "bool: whether a test needs a GPU on the host.",
        "private": "Whatever the back end's own functions need, such as its tools. They find it at hip_ctx.backend.private.",
    },
)

HipFlagStyleInfo = provider(
    doc = "How the target platform's clang driver spells things. toolchain/styles/gnu.bzl documents each field.",
    fields = [
        "compile_flags",
        "environment",
        "force_include",
        "host_cxx_flags",
        "host_flags",
        "include_formats",
        "inherited_flags",
        "link_flags",
        "links_openmp",
        "locate_sdk",
        "mode_flags",
        "object",
        "precompiles",
        "raw",
        "refusal",
        "response_file",
        "user_flags",
    ],
)
