"""Tests of which SDK the rocm extension gives to which platform, on hosts that cannot be had here too."""

load("@bazel_skylib//lib:unittest.bzl", "asserts", "unittest")
load(":choose.bzl", "choose_sdks")
load(":releases.bzl", "RELEASES")

_COMMON = {"clang": "", "device_libs": "", "target_settings": []}

def _local(**attrs):
    return struct(**(_COMMON | {"os": "", "path": "/sdk"} | attrs))

def _archive(**attrs):
    defaults = {"cpu": "x86_64", "os": "linux", "sha256": "0" * 64, "strip_prefix": "", "type": "", "urls": ["file:///a.tar"], "version": ""}
    return struct(**(_COMMON | defaults | attrs))

def _summary(toolchain):
    def names(constraints):
        return "/".join([constraint.partition(":")[2] for constraint in constraints])

    return "%s: %s > %s" % (toolchain["name"], names(toolchain["exec_compatible_with"]), names(toolchain["target_compatible_with"]))

# The local tags, the archive tags and the host, and then "name: execution platform > target platform".
_CHOICES = [
    ([], [], "linux", ["rocm_sdk: linux > linux"]),
    ([_local()], [], "linux", ["rocm_local_0: linux > linux"]),
    ([_local(), _local(target_settings = ["//:old"])], [], "linux", ["rocm_local_1: linux > linux", "rocm_local_0: linux > linux"]),
    ([_local(target_settings = ["//:old"])], [], "linux", ["rocm_local_0: linux > linux", "rocm_sdk: linux > linux"]),
    ([_local(os = "windows")], [], "linux", ["rocm_local_0_cross: linux > windows", "rocm_sdk: linux > linux"]),
    ([_local(os = "linux"), _local(os = "windows")], [], "windows", ["rocm_local_1: windows > windows"]),
    ([], [_archive(), _archive(cpu = "aarch64")], "linux", [
        "rocm_archive_0: linux/x86_64 > linux/x86_64",
        "rocm_archive_1: linux/aarch64 > linux/aarch64",
    ]),
    ([], [_archive()], "windows", [
        "rocm_archive_0: linux/x86_64 > linux/x86_64",
        "rocm_sdk: windows > windows",
        "rocm_sdk_cross: linux/x86_64 > windows",
    ]),
]

# What serves the systems that no tag names.
_STAND_INS = ["rocm_windows_cross", "no_macos_sdk"]

def _choices_test_impl(ctx):
    env = unittest.begin(ctx)
    for local_tags, archive_tags, host, want in _CHOICES:
        toolchains = choose_sdks(local_tags, archive_tags, host).toolchains
        asserts.equals(env, want, [_summary(toolchain) for toolchain in toolchains if toolchain["name"] not in _STAND_INS + ["no_linux_sdk"]])
    asserts.equals(env, ["rocm_sdk"] + _STAND_INS, [toolchain["name"] for toolchain in choose_sdks([], [], "linux").toolchains])
    return unittest.end(env)

def _releases_test_impl(ctx):
    env = unittest.begin(ctx)
    for (os, version), release in RELEASES.items():
        download = choose_sdks([], [_archive(os = os, version = version, urls = [], sha256 = "")], os).archives.values()[0]
        asserts.equals(env, ([release.url], release.sha256), (download["urls"], download["sha256"]))
        asserts.true(env, os in release.url and version in release.url, release.url)
    return unittest.end(env)

_ERRORS = [
    ([_local(path = "")], [], "empty `path`"),
    ([_local(), _local()], [], "two SDKs for linux"),
    ([_local()], [_archive()], "two SDKs for linux"),
    ([], [_archive(urls = [])], "needs `urls` and `sha256`, or `version`"),
    ([], [_archive(sha256 = "")], "needs the `sha256` of file:///a.tar"),
    ([], [_archive(sha256 = "g" * 64)], "needs the `sha256`"),
    ([], [_archive(version = "10.2.0")], "Remove one"),
    ([], [_archive(version = "1.0", urls = [], sha256 = "")], "only of 10.2.0 for linux"),
]

def _errors_test_impl(ctx):
    env = unittest.begin(ctx)
    for local_tags, archive_tags, want in _ERRORS:
        error = choose_sdks(local_tags, archive_tags, "linux").error or ""
        asserts.true(env, want in error, "wanted %r, got %r" % (want, error))
    return unittest.end(env)

_choices_test = unittest.make(_choices_test_impl)
_releases_test = unittest.make(_releases_test_impl)
_errors_test = unittest.make(_errors_test_impl)

def choose_test_suite(name):
    unittest.suite(name, _choices_test, _releases_test, _errors_test)
