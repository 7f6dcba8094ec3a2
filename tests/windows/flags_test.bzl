"""Tests of the translation of GNU-style flags."""

load("@bazel_skylib//lib:unittest.bzl", "asserts", "unittest")
load("//toolchain/styles:msvc_flags.bzl", "quote_argument", "translate_compile_flags", "translate_link_flags")

# A case wants a list of flags, or a string that its error holds.
_CLANG_CL = {
    "-DA=1 -U B -I inc -isystem sys -iquote q -include f.h": ["/DA=1", "/UB", "/Iinc", "/external:Isys", "/Iq", "/FIf.h"],
    "-Fox.obj": "names an output",
    "-MD -EHsc -W4 /permissive- -std:c++20": ["-MD", "-EHsc", "-W4", "/permissive-", "-std:c++20"],
    "-MMD": "-MMD has no counterpart",
    "-O0 -O3 -Os -g": ["/Od", "/O2", "/O1", "/Z7"],
    "-Wall -Wno-unused -ffp-contract=fast": ["/clang:-Wall", "/clang:-Wno-unused", "/clang:-ffp-contract=fast"],
    "-Xarch_device -O1 -Xarch_host -DHOST": ["/clang:-Xarch_device", "/clang:-O1", "/clang:-Xarch_host", "/clang:-DHOST"],
    "-Xclang -O0 -mllvm -inline-threshold=9": ["-Xclang", "-O0", "-mllvm", "-inline-threshold=9"],
    "-fPIC -pthread": [],
    "-fno-exceptions -fno-rtti -fopenmp": ["/EHs-c-", "/GR-", "/openmp"],
    "-include": "-include lacks its value",
    "-include-pch x.pch": "-include-pch has no counterpart",
    "-std=c++11 -std=gnu++17 -std=c++2b -std=c99": ["/std:c++14", "/std:c++17", "/std:c++latest", "/std:c11"],
    "-std=cuda": "-std=cuda has no counterpart",
}

_CL = {
    "-O2 -Wall -Werror -DA": ["/O2", "/W3", "/WX", "/DA"],
    "-Xclang -O0": "-Xclang has no counterpart under msvc-cl",
    "-march=native": "-march=native has no counterpart under msvc-cl",
}

_LINK = {
    "-Llib -lz -l:libz.dll.a": ["/LIBPATH:lib", "z.lib", "libz.dll.a"],
    "-Wl,--as-needed": "-Wl,--as-needed has no counterpart",
    "-lm -ldl -pthread": [],
    "/STACK:9 -libpath:lib user32.lib": ["/STACK:9", "-libpath:lib", "user32.lib"],
}

def _translation_impl(ctx):
    env = unittest.begin(ctx)
    results = [(translate_compile_flags(text.split(" "), "clang-cl"), text, want) for text, want in _CLANG_CL.items()]
    results += [(translate_compile_flags(text.split(" "), "msvc-cl"), text, want) for text, want in _CL.items()]
    results += [(translate_link_flags(text.split(" ")), text, want) for text, want in _LINK.items()]
    for result, text, want in results:
        if type(want) == "string":
            asserts.true(env, want in (result.error or ""), "%s gave %s" % (text, result))
        else:
            asserts.equals(env, want, result.flags, text)
    return unittest.end(env)

def _quoting_impl(ctx):
    env = unittest.begin(ctx)
    for text, want in {
        "": '""',
        "/IC:\\Program Files\\": '"/IC:\\Program Files\\\\"',
        '/DA="b\\"': '"/DA=\\"b\\\\\\""',
    }.items():
        asserts.equals(env, want, quote_argument(text))
    return unittest.end(env)

_translation_test = unittest.make(_translation_impl)
_quoting_test = unittest.make(_quoting_impl)

def flags_tests(name):
    """Declares the tests, and a suite of them."""
    unittest.suite(name, _translation_test, _quoting_test)
