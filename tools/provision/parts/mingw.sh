# shellcheck shell=bash
# mingw-w64's headers and libraries, without its compiler. The stand-ins for Microsoft's are made of them.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

debian_unpack "$1" bookworm mingw-w64-common mingw-w64-x86-64-dev gcc-mingw-w64-x86-64-posix g++-mingw-w64-x86-64-posix
rm -rf "${1:?}"/usr/bin "$1"/usr/lib/gcc/*/*/{cc1,cc1plus,lto1}
