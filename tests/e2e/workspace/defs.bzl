"""Declares a Go test that runs real Bazel in scratch workspaces."""

load("@rules_go//go:def.bzl", "go_test")

# What bazelw and the package clients behind it read.
_MACHINE_SETTINGS = [
    "GOCACHE",
    "GOFLAGS",
    "GOMODCACHE",
    "GONOSUMDB",
    "GOPATH",
    "GOPROXY",
    "GOSUMDB",
    "HOME",
    "HTTPS_PROXY",
    "HTTP_PROXY",
    "NO_PROXY",
    "PATH",
    "RULES_HIP_BAZEL",
    "RULES_HIP_CACHE",
    "RULES_HIP_DEBIAN_MIRROR",
    "RULES_HIP_MODULES",
    "SSL_CERT_FILE",
    "XDG_CACHE_HOME",
    "http_proxy",
    "https_proxy",
    "no_proxy",
]

def e2e_test(name, data = [], env = {}, tags = [], size = "large", timeout = "eternal", **kwargs):
    """A go_test that can use the package tests/e2e/workspace.

    Args:
        name: as for go_test.
        data: as for go_test.
        env: as for go_test.
        tags: as for go_test.
        size: as for go_test.
        timeout: as for go_test. With an empty cache, a test first provides and builds its tools.
        **kwargs: as for go_test.
    """
    go_test(
        name = name,
        size = size,
        timeout = timeout,
        data = data + ["@rules_hip_checkout//:checkout.txt"],
        env = env | {"RULES_HIP_CHECKOUT": "$(rlocationpath @rules_hip_checkout//:checkout.txt)"},
        env_inherit = _MACHINE_SETTINGS,
        tags = tags + ["e2e", "no-remote", "no-sandbox"],
        **kwargs
    )
