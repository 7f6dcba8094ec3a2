# shellcheck shell=bash
# The linters that tools/lint runs.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

conda_install "$1" buildifier golangci-lint shellcheck clang-format
