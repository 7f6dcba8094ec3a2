# shellcheck shell=bash
# Wine for 64-bit console programs, with a prefix that is ready for use. The program `wine` here runs one.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

debian_unpack "$1" bookworm wine64 libwine libunwind8 libz-mingw-w64

# Debian's script for this names its installed place.
ln -sf wineserver64 "$1/usr/lib/wine/wineserver"

cat >"$1/wine" <<'END'
#!/bin/sh
root=$(dirname "$(readlink -f "$0")")
export LD_LIBRARY_PATH="$root/usr/lib/x86_64-linux-gnu" WINEPREFIX="$root/prefix"
export WINEDEBUG="${WINEDEBUG:--all}" WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe=" DISPLAY=
exec "$root/usr/lib/wine/wine64" "$@"
END
chmod +x "$1/wine"

system=$1/prefix/drive_c/windows/system32
mkdir -p "$system"
cp "$1/usr/x86_64-w64-mingw32/lib/zlib1.dll" "$system"

# Go's runtime needs this DLL, which Wine 8 lacks. Its function is an older one under a new name.
llvm=$(echo "$(provide rocm 2>&3)"/usr/lib/llvm-*/bin)
"$llvm/clang" --target=x86_64-pc-windows-msvc -c -x c -o empty.obj - </dev/null
"$llvm/lld-link" /dll /noentry /noimplib /export:ProcessPrng=advapi32.SystemFunction036 "/out:$system/bcryptprimitives.dll" empty.obj

progress "making Wine's prefix"
"$1/wine" wineboot --init
WINEPREFIX=$1/prefix "$1/usr/lib/wine/wineserver" --wait
