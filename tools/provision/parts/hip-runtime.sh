# shellcheck shell=bash
# A HIP runtime that loads on Debian 12, where the provided SDKs' own need a newer glibc. It has no headers.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

conda_install "$1" hip-runtime-amd=6.3.3
