# shellcheck shell=bash
# The sources of the Bazel modules that rules_hip needs, one folder each, for a machine that cannot reach a
# module registry. tools/provision/registry.sh offers them to Bazel.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

mkdir -p "$1"
debian_unpack debian sid bazel-rules-{cc,java,license,proto,python,shell} bazel-{features,platforms,skylib} libgemmi-dev
cp debian/packages.txt "$1"
cd "$1" || exit
shared=$OLDPWD/debian/usr/share/bazel
for name in cc java license proto python shell; do cp -rL "$shared/rules/$name" "rules_$name"; done
cp -rL "$shared/tools/features" bazel_features
cp -rL "$shared/tools/skylib" bazel_skylib
cp -rL "$shared/tools/platforms" platforms

# Debian has no package of pocketfft, but ships its one header among gemmi's.
mkdir pocketfft
cp "$shared/../../include/gemmi/third_party/pocketfft_hdronly.h" pocketfft
echo 'bazel_dep(name = "rules_cc", version = "0.2.14")' >pocketfft/MODULE.bazel
cat >pocketfft/BUILD.bazel <<'END'
load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(name = "pocketfft", hdrs = ["pocketfft_hdronly.h"], visibility = ["//visibility:public"])
END

# rules_go would download a Go SDK. This copy takes the machine's, which only a root module may ask for.
go_module rules_go github.com/bazelbuild/rules_go@v0.59.0
perl -0pi -e 's/go_sdk\.from_file\(.*?\)/go_sdk.host(name = "go_default_sdk")/s or die' rules_go/MODULE.bazel
perl -0pi -e 's/if not module\.is_root:(\s+fail\("go_sdk\.host)/if False:$1/ or die' rules_go/go/private/extensions.bzl

# Module archives leave out vendor/, which Gazelle's repository tools are built from.
go_module gazelle github.com/bazelbuild/bazel-gazelle@v0.47.0
(cd gazelle && rm -rf vendor && GOWORK=off go mod vendor -e && find vendor \( -name BUILD -o -name BUILD.bazel \) -delete)

# Gazelle builds those tools with flags that name the workspace, so each one would compile the standard library again.
perl -0pi -e 's/"-gcflags",.*?"-asmflags",.*?\],\n/"-trimpath",\n/s or die' gazelle/internal/go_repository_tools.bzl

# These are in the module graph, but nothing loads them.
for name in apple_support buildozer package_metadata protobuf zlib; do
  mkdir "$name"
  touch "$name"/{BUILD.bazel,MODULE.bazel}
done

# Gazelle gives each Go repository a package_metadata target, which no build reads.
mkdir package_metadata/rules
touch package_metadata/rules/BUILD.bazel
cat >package_metadata/rules/package_metadata.bzl <<'END'
def package_metadata(name, visibility = None, **_kwargs):
    native.filegroup(name = name, applicable_licenses = [], visibility = visibility)
END

# Later releases have this target, which our own bzl_library targets name.
echo 'bzl_library(name = "core_rules", srcs = glob(["cc_*.bzl"]))' >>rules_cc/cc/BUILD

# Bazel 7 has a C++ toolchain of its own, and this one would win only in workspaces that name rules_cc. With one
# toolchain for all, they share the cache, and with it Go's standard library.
perl -0pi -e 's/^register_toolchains\(.*?\)$//ms or die' rules_cc/MODULE.bazel
