"""The flags of the cross toolchain. Its features have the names of those in Bazel's own toolchain for Windows."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "env_entry", "env_set", "feature", "flag_group", "flag_set", "variable_with_value", "with_feature_set")

COMPILE_ACTIONS = [
    ACTION_NAMES.assemble,
    ACTION_NAMES.c_compile,
    ACTION_NAMES.cpp_compile,
    ACTION_NAMES.linkstamp_compile,
    ACTION_NAMES.preprocess_assemble,
]

_DLL_ACTIONS = [ACTION_NAMES.cpp_link_dynamic_library, ACTION_NAMES.cpp_link_nodeps_dynamic_library]
LINK_ACTIONS = [ACTION_NAMES.cpp_link_executable] + _DLL_ACTIONS
_ARCHIVE = [ACTION_NAMES.cpp_link_static_library]

# Bazel itself acts on these. supports_dynamic_linker is not among them: it would make a DLL of each
# cc_library, which exports nothing.
_CAPABILITIES = [
    "copy_dynamic_libraries_to_binary",
    "has_configured_linker_path",
    "no_legacy_features",
    "no_stripping",
    "supports_interface_shared_libraries",
    "targets_windows",
    "windows_quoting_for_param_files",
]

_SWITCHES = ["dbg", "fastbuild", "generate_pdb_file", "opt", "static_link_msvcrt"]

def _always(actions, flags, on = [], off = []):
    conditions = [with_feature_set(features = on, not_features = off)] if on or off else []
    return flag_set(actions = actions, flag_groups = [flag_group(flags = flags)], with_features = conditions)

def _given(actions, variable, *flags):
    return flag_set(actions = actions, flag_groups = [flag_group(expand_if_available = variable, flags = list(flags))])

def _each(actions, variable, prefix = ""):
    group = flag_group(expand_if_available = variable, flags = ["%s%%{%s}" % (prefix, variable)], iterate_over = variable)
    return flag_set(actions = actions, flag_groups = [group])

def _feature(name, *flag_sets):
    return feature(name = name, enabled = True, flag_sets = list(flag_sets))

def _compile_features(llvm):
    compile = COMPILE_ACTIONS
    return [
        _feature(
            "default_compile_flags",
            _always(compile, [
                "--driver-mode=cl",
                "--target=x86_64-pc-windows-msvc",
                "-no-canonical-prefixes",
                "-resource-dir=%s/resource" % llvm,
                "/clang:-ffile-compilation-dir=.",
                "/Brepro",
                "/bigobj",
                "/EHsc",
                "/DNOMINMAX",
                "/D_CRT_SECURE_NO_WARNINGS",
                # Otherwise clang-cl only warns, and goes on without the flag.
                "-Werror=unknown-argument",
            ]),
            _always(compile, ["/Od", "/Z7"], on = ["dbg"]),
            _always(compile, ["/O2", "/Gw", "/DNDEBUG"], on = ["opt"]),
        ),
        _feature(
            "c_runtime",
            _always(compile, ["/MD"], off = ["dbg", "static_link_msvcrt"]),
            _always(compile, ["/MDd"], on = ["dbg"], off = ["static_link_msvcrt"]),
            _always(compile, ["/MT"], on = ["static_link_msvcrt"], off = ["dbg"]),
            _always(compile, ["/MTd"], on = ["dbg", "static_link_msvcrt"]),
        ),
        feature(name = "treat_warnings_as_errors", flag_sets = [_always(compile + LINK_ACTIONS, ["/WX"])]),
        _feature("dependency_file", _given(compile, "dependency_file", "/clang:-MD", "/clang:-MF%{dependency_file}")),
        _feature("preprocessor_defines", _each(compile, "preprocessor_defines", "/D")),
        _feature(
            "include_paths",
            _each(compile, "includes", "/FI"),
            _each(compile, "quote_include_paths", "/clang:-iquote"),
            _each(compile, "include_paths", "/I"),
            _each(compile, "system_include_paths", "/external:I"),
            _each(compile, "external_include_paths", "/external:I"),
        ),
        _feature("user_compile_flags", _each(compile, "user_compile_flags")),
        _feature("compiler_output_flags", _given(compile, "output_file", "-o", "%{output_file}")),
        _feature("compiler_input_flags", _given(compile, "source_file", "/c", "%{source_file}")),
    ]

def _libraries_to_link():
    def of_type(kind, flag, **condition):
        return flag_group(expand_if_equal = variable_with_value("libraries_to_link.type", kind), flags = [flag], **condition)

    name, whole = "%{libraries_to_link.name}", "libraries_to_link.is_whole_archive"
    return flag_set(actions = LINK_ACTIONS + _ARCHIVE, flag_groups = [flag_group(
        expand_if_available = "libraries_to_link",
        flag_groups = [
            of_type("object_file_group", "%{libraries_to_link.object_files}", iterate_over = "libraries_to_link.object_files"),
            of_type("object_file", name),
            of_type("interface_library", name),
            of_type("static_library", name, expand_if_false = whole),
            of_type("static_library", "/WHOLEARCHIVE:" + name, expand_if_true = whole),
        ],
        iterate_over = "libraries_to_link",
    )])

def _link_features():
    link = LINK_ACTIONS
    return [
        # As its first flag, this makes lld-link an archiver.
        _feature("archiver_flags", _always(_ARCHIVE, ["/lib", "/llvmlibempty", "/ignore:emptyoutput"])),
        _feature(
            "default_link_flags",
            _always(link, ["/MACHINE:X64", "/Brepro"]),
            _always(link, ["/OPT:REF"], on = ["opt"]),
            _always(link, ["/DEBUG", "/PDBALTPATH:%%_PDB%%", "/PDBSOURCEPATH:."], on = ["generate_pdb_file"]),
        ),
        _feature("shared_flag", _always(_DLL_ACTIONS, ["/DLL"]), _given(_DLL_ACTIONS, "interface_library_output_path", "/IMPLIB:%{interface_library_output_path}")),
        _feature("def_file", _given(link, "def_file_path", "/DEF:%{def_file_path}")),
        _feature("output_execpath_flags", _given(link + _ARCHIVE, "output_execpath", "/OUT:%{output_execpath}")),
        _feature("linkstamps", _each(link, "linkstamp_paths")),
        _feature("libraries_to_link", _libraries_to_link()),
        _feature("user_link_flags", _each(link, "user_link_flags")),
        _feature("linker_param_file", _given(link, "linker_param_file", "@%{linker_param_file}")),
    ]

def _environment(actions, **values):
    return env_set(actions = actions, env_entries = [env_entry(key = key, value = value) for key, value in values.items()])

def cross_features(*, includes, libraries, llvm):
    """Returns the toolchain's features, in the order of their flags.

    Args:
        includes: the exec paths of the folders of Microsoft's headers.
        libraries: those of its libraries.
        llvm: the exec path of the SDK's llvm folder.
    """
    environment = feature(name = "msvc_env", enabled = True, env_sets = [
        _environment(COMPILE_ACTIONS, INCLUDE = ";".join(includes)),
        _environment(LINK_ACTIONS, LIB = ";".join(libraries)),
        _environment(COMPILE_ACTIONS + LINK_ACTIONS + _ARCHIVE, LD_LIBRARY_PATH = llvm + "/lib"),
    ])
    return (
        [feature(name = name, enabled = True) for name in _CAPABILITIES] +
        [feature(name = name, implies = ["generate_pdb_file"] if name == "dbg" else []) for name in _SWITCHES] +
        [environment] + _compile_features(llvm) + _link_features()
    )
