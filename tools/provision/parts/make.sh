# shellcheck shell=bash
# GNU Make, for asking a project's build on a machine that has none.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

conda_install "$1" make
