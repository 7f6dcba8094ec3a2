# shellcheck shell=bash
# STAND-INS for Microsoft's headers and libraries, in microsoft/, and for ROCm for Windows, in rocm/.
# They serve this repository's tests, and no program that is built with them is fit for use.
# Reads: tests/windows/standins tools/provision/parts/mingw.sh tools/provision/parts/rocm.sh

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

rocm=$(provide rocm 2>&3)
mingw=$(provide mingw 2>&3)
"$RULES_HIP_ROOT/tests/windows/standins/build.sh" "$1" "$rocm/usr" "$mingw/usr"
