# shellcheck shell=bash
# Python with its headers, and pkg-config, which the projects in the tests of tools/import need.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

conda_install "$1" python pkg-config
