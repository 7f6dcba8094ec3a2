# shellcheck shell=bash
# CMake and Ninja, the peer in the build benchmark.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

conda_install "$1" cmake ninja
