# shellcheck shell=bash
# nginx, the remote cache in the end-to-end tests. The program is usr/sbin/nginx.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

debian_unpack "$1" "bookworm bookworm-security" nginx
