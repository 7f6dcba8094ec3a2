# shellcheck shell=bash
# Bazel, in the release that CI runs.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

conda_install "$1" bazel=7.7.1
