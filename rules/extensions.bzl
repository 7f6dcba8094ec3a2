"""The `rocm` module extension, which chooses the ROCm SDK. With no tags it searches the host; see docs/sdks.md."""

load("//toolchain/driver:platforms.bzl", "DRIVER_PLATFORMS")
load("//toolchain/resolver/repositories:archive.bzl", "archive_repository")
load("//toolchain/resolver/repositories:choose.bzl", "choose_sdks")
load("//toolchain/resolver/repositories:go_program.bzl", "go_program_repository")
load("//toolchain/resolver/repositories:host.bzl", "host_repository")
load("//toolchain/resolver/repositories:hub.bzl", "hub_repository")
load("//toolchain/resolver/repositories:installed.bzl", "installed_repository")
load("//toolchain/resolver/repositories:sdk.bzl", "sdk_repository")
load("//toolchain/resolver/repositories:toolkit.bzl", "toolkit_repository")

_RESOLVER = "@rocm_resolver//:resolver.exe"

_SDK_ATTRS = {
    "clang": attr.string(doc = "A compiler to use in place of the SDK's: the program, its folder, or another SDK's root."),
    "device_libs": attr.string(doc = "A folder of device bitcode to use in place of the SDK's."),
    "target_settings": attr.label_list(doc = "Use this SDK only in builds that match all of these `config_setting`s."),
}

_local = tag_class(
    doc = "An SDK that is installed on the host. Relative paths start at the workspace's root.",
    attrs = _SDK_ATTRS | {
        "os": attr.string(doc = "The system that the SDK is for; by default the host's.", values = ["", "linux", "windows"]),
        "path": attr.string(doc = "The SDK's root: the folder that holds include/hip.", mandatory = True),
    },
)

_archive = tag_class(
    doc = "An SDK that is downloaded when a build first needs it. Relative paths start at the SDK's root.",
    attrs = _SDK_ATTRS | {
        "cpu": attr.string(doc = "The CPU that the SDK is for, as in @platforms//cpu.", default = "x86_64"),
        "os": attr.string(doc = "The system that the SDK is for.", default = "linux", values = ["linux", "windows"]),
        "sha256": attr.string(doc = "The archive's hash. `urls` needs it."),
        "strip_prefix": attr.string(doc = "The folder in the archive that is the SDK's root."),
        "type": attr.string(doc = "The archive's format, as in `http_archive`, if the URL does not tell it."),
        "urls": attr.string_list(doc = "Mirrors of the archive."),
        "version": attr.string(doc = "In place of `urls` and `sha256`: a release of AMD's that rules_hip has the hash of."),
    },
)

def _host_os(ctx):
    return {"mac": "macos"}.get(ctx.os.name.split(" ")[0], ctx.os.name.split(" ")[0])

def _rocm_impl(ctx):
    # Every HIP object of a program must come from one SDK, so the choice is the root module's alone.
    roots = [module for module in ctx.modules if module.is_root]
    choice = choose_sdks(
        local_tags = [tag for module in roots for tag in module.tags.local],
        archive_tags = [tag for module in roots for tag in module.tags.archive],
        host_os = _host_os(ctx),
    )
    if choice.error:
        fail(choice.error)

    go_program_repository(name = "rocm_resolver", package = "toolchain/resolver/cmd/resolver")
    for name, platform in DRIVER_PLATFORMS.items():
        go_program_repository(name = name, goarch = platform.goarch, goos = platform.os, package = "toolchain/driver")
    host_repository(name = "rocm_host", resolver = _RESOLVER)
    toolkit_repository(name = "cuda_toolkit", resolver = _RESOLVER)
    installed_repository(name = "hip_installed", resolver = _RESOLVER)
    for name, attrs in choice.archives.items():
        archive_repository(name = name, **attrs)
    for name, attrs in choice.sdks.items():
        sdk_repository(name = name, resolver = _RESOLVER, **attrs)
    hub_repository(name = "rocm_toolchains", toolchains = json.encode(choice.toolchains))
    return ctx.extension_metadata(reproducible = True)

rocm = module_extension(
    implementation = _rocm_impl,
    doc = "Chooses the ROCm SDK for each target platform.",
    os_dependent = True,
    tag_classes = {"archive": _archive, "local": _local},
)
