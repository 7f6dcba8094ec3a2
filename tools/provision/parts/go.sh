# shellcheck shell=bash
# Go, for a machine that has none.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

conda_install "$1" "go-nocgo>=1.24"
