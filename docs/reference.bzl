"""Writes the reference page from the tables that define the rules and the flags."""

load("//rules/private:attributes.bzl", "COMMON_ATTRIBUTES", "LIBRARY_ATTRIBUTES", "MODULE_ATTRIBUTES", "TEST_ATTRIBUTES", "TEST_COMMANDS")
load("//toolchain/catalog/libraries:libraries.bzl", "CUDA_LIBRARIES", "ROCM_COMPONENTS")
load("//toolchain/settings:flags.bzl", "FLAGS")

_TYPES = {
    "bool": "boolean",
    "int": "integer",
    "label": "label",
    "label_keyed_string_dict": "dict by label",
    "label_list": "labels",
    "output": "file name",
    "string": "string",
    "string_dict": "dict",
    "string_list": "strings",
}

def _table(headings, rows):
    return "\n".join(["| %s |" % " | ".join(row) for row in [headings, ["---"] * len(headings)] + rows])

def _code(values):
    return ", ".join(["`%s`" % value for value in values])

def _attributes(attributes):
    return _table(["Attribute", "Type", "Default", "Meaning"], [
        [_code([name]), _TYPES[each.kind], "" if each.default == None else _code([repr(each.default)]), each.doc]
        for name, each in attributes.items()
    ])

def _default(flag):
    return _code([value for value in (flag.default if type(flag.default) == "list" else [flag.default]) if value != ""])

def _flags():
    return _table(["Flag", "Values", "Default", "Meaning"], [
        [_code([name]), _code(flag.values), _default(flag), flag.doc]
        for name, flag in FLAGS.items()
    ])

def _libraries():
    return _table(["`@rules_hip//rocm:`", "Component", "Serves `@rules_hip//cuda:`", "CPU device", "Windows"], [
        [
            _code([name]),
            component["title"],
            _code([cuda for cuda, library in CUDA_LIBRARIES.items() if name in library["rocm"]]),
            "yes" if component.get("cpu") else "no",
            "no" if component.get("linux_only") else "yes",
        ]
        for name, component in ROCM_COMPONENTS.items()
    ])

def reference_tables():
    """Returns the substitutions for reference.md.in."""
    return {
        "{{common}}": _attributes(COMMON_ATTRIBUTES),
        "{{flags}}": _flags(),
        "{{libraries}}": _libraries(),
        "{{library}}": _attributes(LIBRARY_ATTRIBUTES),
        "{{module}}": _attributes(MODULE_ATTRIBUTES),
        "{{test}}": _attributes(TEST_ATTRIBUTES | TEST_COMMANDS),
    }
