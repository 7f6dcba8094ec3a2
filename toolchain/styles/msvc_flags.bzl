"""Translates a user's GNU-style flags for Microsoft-style tools, which would warn and go on without them.

A flag in Microsoft's own style is kept. docs/windows.md has the table.
"""

_SELECT = 'Put it in a select() that leaves it out for "@platforms//os:windows".'

_COMPILE_FLAGS = {
    "-O": ["/O2"],
    "-O0": ["/Od"],
    "-O1": ["/O1"],
    "-O2": ["/O2"],
    "-O3": ["/O2"],
    "-Og": ["/Od"],
    "-Os": ["/O1"],
    "-Oz": ["/O1"],
    "-fexceptions": ["/EHsc"],
    "-fno-exceptions": ["/EHs-c-"],
    "-fno-rtti": ["/GR-"],
    "-fopenmp": ["/openmp"],
    "-frtti": ["/GR"],
    "-g": ["/Z7"],
    "-w": ["/w"],
}

# Every Windows program is relocatable, has threads, and hides the symbols that it does not export.
_ALWAYS_SO = ["-fPIC", "-fPIE", "-fpic", "-fpie", "-pthread", "-fvisibility=hidden", "-fvisibility-inlines-hidden"]

# cl has no /clang: to pass these on with.
_CL_FLAGS = {"-Wall": ["/W3"], "-Werror": ["/WX"], "-Wextra": ["/W4"]}

# Microsoft's library needs C++14, and its compiler starts at C11.
_STANDARDS = {
    "c++14": ["++98", "++03", "++0x", "++11", "++1y", "++14"],
    "c++17": ["++1z", "++17"],
    "c++20": ["++2a", "++20"],
    "c++latest": ["++2b", "++23", "++2c", "++26"],
    "c11": ["89", "90", "99", "11"],
    "c17": ["17", "18"],
}

# These take a value, in the same word or the next.
_PREFIXES = {"-D": "/D", "-I": "/I", "-U": "/U", "-include": "/FI", "-iquote": "/I", "-isystem": "/external:I"}

# These hand the next word on as it is. Each has the prefix with which clang-cl takes both.
_CLANG_PAIRS = {"-Xarch_device": "/clang:", "-Xarch_host": "/clang:", "-Xclang": "", "-mllvm": ""}

# Microsoft's flags may start with a dash too.
_DASHED = ["-GR", "-GR-", "-GS", "-GS-", "-MD", "-MDd", "-MT", "-MTd", "-Od", "-Ox", "-W0", "-W1", "-W2", "-W3", "-W4", "-WX", "-Z7", "-Zi"]
_DASHED_PREFIXES = ("-EH", "-FI", "-Zc:", "-arch:", "-bigobj", "-external:", "-fp:", "-imsvc", "-openmp", "-permissive", "-std:", "-utf-8", "-wd")

_REFUSED_PREFIXES = ("--sysroot", "-M", "-include-pch", "-nostdinc++", "-static", "-stdlib=")

def _result(flags = None, error = None):
    return struct(error = error, flags = flags)

def _standard(flag):
    year = flag.removeprefix("-std=").removeprefix("gnu").removeprefix("c")
    return ["/std:" + standard for standard, years in _STANDARDS.items() if year in years] or None

def _compile_flag(flag, compiler):
    """Returns the flags that mean the same, or None."""
    if not flag.startswith("-") or flag in _DASHED or flag.startswith(_DASHED_PREFIXES):
        return [flag]
    if flag.startswith(_REFUSED_PREFIXES):
        return None
    if flag in _ALWAYS_SO:
        return []
    if flag in _COMPILE_FLAGS:
        return _COMPILE_FLAGS[flag]
    if flag.startswith("-std="):
        return _standard(flag)
    for prefix, spelling in _PREFIXES.items():
        if flag.startswith(prefix):
            return [spelling + flag.removeprefix(prefix)]
    if compiler != "clang-cl":
        return _CL_FLAGS.get(flag)

    # Even -Wall goes this way: to clang-cl itself it means -Weverything.
    return ["/clang:" + flag]

def translate_compile_flags(flags, compiler):
    """Translates copts.

    Args:
        flags: list[str].
        compiler: as a cc toolchain names it: clang-cl, or msvc-cl for Microsoft's.

    Returns:
        A struct of `flags`, and of `error`, which is None or says which flag has no counterpart.
    """
    translated = []
    pending = None
    for flag in flags:
        if pending in _CLANG_PAIRS:
            words = [_CLANG_PAIRS[pending] + word for word in [pending, flag]] if compiler == "clang-cl" else None
        elif pending:
            words = [_PREFIXES[pending] + flag]
        elif flag in _PREFIXES or flag in _CLANG_PAIRS:
            pending = flag
            continue
        elif flag.startswith(("/Fo", "-Fo")):
            return _result(error = "%s names an output, which is Bazel's to do. Remove it." % flag)
        else:
            words = _compile_flag(flag, compiler)
        if words == None:
            return _result(error = "the flag %s has no counterpart under %s. %s" % (pending or flag, compiler, _SELECT))
        translated += words
        pending = None
    return _result(error = "the flag %s lacks its value." % pending) if pending else _result(translated)

# What these bring is in the C runtime, which every object names.
_ALWAYS_LINKED = ["-lc", "-ldl", "-lm", "-lpthread", "-lrt", "-lstdc++", "-pthread"]

_LINK_FLAGS = {
    "-Wl,--gc-sections": ["/OPT:REF"],
    "-Wl,--no-undefined": [],
    "-Wl,-z,defs": [],
    "-fopenmp": ["libomp.lib"],
    "-g": ["/DEBUG"],
}

_DASHED_LINK_PREFIXES = ("-DEBUG", "-DEF:", "-DEFAULTLIB:", "-EXPORT:", "-LIBPATH:", "-NODEFAULTLIB", "-OPT:", "-STACK:", "-SUBSYSTEM:")

def translate_link_flags(flags):
    """Translates linkopts.

    Args:
        flags: list[str].

    Returns:
        As translate_compile_flags.
    """
    translated = []
    for flag in flags:
        if not flag.startswith("-") or flag.upper().startswith(_DASHED_LINK_PREFIXES):
            translated.append(flag)
        elif flag in _LINK_FLAGS:
            translated += _LINK_FLAGS[flag]
        elif flag in _ALWAYS_LINKED:
            continue
        elif flag.startswith("-l") and len(flag) > 2:
            translated.append(flag[3:] if flag[2] == ":" else flag[2:] + ".lib")
        elif flag.startswith("-L") and len(flag) > 2:
            translated.append("/LIBPATH:" + flag[2:])
        else:
            return _result(error = "the linker flag %s has no counterpart on Windows. %s" % (flag, _SELECT))
    return _result(translated)

def quote_argument(text):
    """Quotes a word of a response file, in which backslashes are special only before a quote.

    Args:
        text: the word.

    Returns:
        The word in quotes.
    """
    pieces = [piece + "\\" * (len(piece) - len(piece.rstrip("\\"))) for piece in text.split('"')]
    return '"%s"' % '\\"'.join(pieces)
