"""Turns the rocm extension's tags into the repositories and toolchains to declare."""

load(":releases.bzl", "RELEASES")

# A target platform with one of these systems and no SDK gets our message in place of Bazel's.
_SYSTEMS = ["linux", "windows", "macos"]

# The system whose compilers also build for the others.
_CROSS_OS = "linux"

def _constraints(os, cpu = ""):
    return ["@platforms//os:" + os] + (["@platforms//cpu:" + cpu] if cpu else [])

def _download(tag):
    """Returns the attributes of a tag's archive_repository, and an error."""
    urls, sha256 = tag.urls, tag.sha256
    if tag.version:
        if urls or sha256:
            return None, "rocm.archive takes either `version`, or `urls` and `sha256`. Remove one."
        release = RELEASES.get((tag.os, tag.version))
        if not release:
            known = ", ".join(["%s for %s" % (version, os) for os, version in RELEASES])
            return None, "rocm.archive knows no hash of ROCm %s for %s, only of %s. Give `urls` and `sha256`." % (tag.version, tag.os, known)
        urls, sha256 = [release.url], release.sha256
    if not urls:
        return None, "rocm.archive needs `urls` and `sha256`, or `version`."
    if len(sha256) != 64 or sha256.strip("0123456789abcdef"):
        return None, "rocm.archive needs the `sha256` of %s, as the 64 digits that sha256sum prints, but has %r." % (urls[0], sha256)
    return {"sha256": sha256, "strip_prefix": tag.strip_prefix, "type": tag.type, "urls": urls}, None

def _sdk(name, os, cpu = "", tag = None, **attrs):
    if tag:
        attrs |= {"clang": tag.clang, "device_libs": tag.device_libs}
    settings = [str(label) for label in tag.target_settings] if tag else []
    return struct(name = name, os = os, cpu = cpu, settings = settings, attrs = attrs)

def _toolchain(name, exec_compatible_with, target_compatible_with, settings = [], missing = None):
    return {
        "exec_compatible_with": exec_compatible_with,
        "missing": missing,
        "name": name,
        "target_compatible_with": target_compatible_with,
        "target_settings": settings,
    }

def choose_sdks(local_tags, archive_tags, host_os):
    """Decides which SDK serves which platform.

    Args:
        local_tags: the root module's rocm.local tags.
        archive_tags: its rocm.archive tags.
        host_os: the host's system, named as in @platforms//os.

    Returns:
        A struct of `archives` and `sdks`, the attributes of each archive_repository and sdk_repository by
        name; `toolchains`, best first; and `error`, which is None or says what is wrong with the tags.
    """
    archives = {}
    wanted = []
    for index, tag in enumerate(local_tags):
        if not tag.path:
            return struct(error = "rocm.local has an empty `path`. Give the SDK's root, or remove the tag.")

        # A module that is shared between hosts may name an SDK that only another host has a use for.
        if tag.os in ["", host_os] or host_os == _CROSS_OS:
            wanted.append(_sdk("rocm_local_%d" % index, tag.os or host_os, tag = tag, path = tag.path))
    for index, tag in enumerate(archive_tags):
        download = "rocm_download_%d" % index
        archives[download], error = _download(tag)
        if error:
            return struct(error = error)
        wanted.append(_sdk("rocm_archive_%d" % index, tag.os, tag.cpu, tag, archive = "@%s//:BUILD.bazel" % download))

    defaults = [sdk for sdk in wanted if not sdk.settings]
    for index, sdk in enumerate(defaults):
        if [other for other in defaults[:index] if other.os == sdk.os and (other.cpu == sdk.cpu or not other.cpu)]:
            return struct(error = "The rocm extension has two SDKs for %s. Remove one, or give it `target_settings`." % sdk.os)
    if host_os not in [sdk.os for sdk in defaults]:
        defaults.append(_sdk("rocm_sdk", host_os))
    if "windows" not in [sdk.os for sdk in defaults]:
        defaults.append(_sdk("rocm_windows", "windows", path_variable = "RULES_HIP_WINDOWS_ROCM"))
    wanted = [sdk for sdk in wanted if sdk.settings] + defaults
    compilers = [sdk for sdk in defaults if sdk.os == _CROSS_OS]

    sdks = {}
    toolchains = []
    for sdk in wanted:
        attrs = sdk.attrs | {"target_cpu": sdk.cpu, "target_os": sdk.os}
        target = _constraints(sdk.os, sdk.cpu)
        if sdk.os == host_os or "archive" in attrs:
            sdks[sdk.name] = attrs | {"exec_os": sdk.os}
            toolchains.append(_toolchain(sdk.name, target, target, sdk.settings))
        if sdk.os != _CROSS_OS and compilers:
            name = sdk.name + "_cross"
            sdks[name] = attrs | {"compiler_sdk": "@%s//:BUILD.bazel" % compilers[0].name, "exec_os": _CROSS_OS}
            toolchains.append(_toolchain(name, _constraints(_CROSS_OS, compilers[0].cpu), target, sdk.settings))

    for os in _SYSTEMS:
        if os not in [sdk.os for sdk in defaults]:
            message = "No ROCm SDK builds for %s.\nAdd one to MODULE.bazel with rocm.local or rocm.archive, and `os = %r`." % (os, os)
            toolchains.append(_toolchain("no_%s_sdk" % os, [], _constraints(os), missing = message))
    return struct(archives = archives, sdks = sdks, toolchains = toolchains, error = None)
