# shellcheck shell=bash
# CMake, for asking a project's build on a machine that has none. With Ninja, it is the peer in the build benchmark.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

conda_install "$1" cmake ninja
