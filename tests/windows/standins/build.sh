#!/usr/bin/env bash
# Usage: build.sh OUT ROCM MINGW
# Makes STAND-INS, for this repository's tests only, in a scratch folder. OUT/microsoft stands for Microsoft's
# headers and libraries as xwin lays them out, and OUT/rocm for AMD's HIP SDK for Windows. A program that is built
# with them is not fit for use. ROCM and MINGW are the usr folders of the parts with those names.
set -euo pipefail

out=$1 rocm=$2 mingw=$3
sources=$(dirname "$(readlink -f "$0")")
llvm=$(echo "$rocm"/lib/llvm-*)
gcc=$(echo "$mingw"/lib/gcc/x86_64-w64-mingw32/*-posix)
microsoft=$out/microsoft sdk=$out/rocm
PATH=$llvm/bin:$PATH
export INCLUDE="$microsoft/crt/include;$microsoft/sdk/include/ucrt"
export LIB="$microsoft/crt/lib/x86_64;$microsoft/sdk/lib/ucrt/x86_64;$microsoft/sdk/lib/um/x86_64"

compile() { clang-cl --target=x86_64-pc-windows-msvc /c /O2 /MD /GS- /Brepro /W3 /WX "$@"; }

# overlay FILE: ours takes the place of a header, and reaches that by #include_next.
overlay() {
  mkdir -p "$(dirname "$microsoft/sdk/include/ucrt/$1")"
  [[ ! -e $microsoft/crt/include/$1 ]] || mv "$microsoft/crt/include/$1" "$microsoft/sdk/include/ucrt/$1"
  cp "$sources/microsoft/include/$1" "$microsoft/crt/include/$1"
}

microsoft_headers() {
  mkdir -p "$microsoft"/{crt,sdk/include/{um,shared}}
  cp -rL "$gcc/include/c++" "$microsoft/crt/include"
  cp -r "$microsoft"/crt/include/x86_64-w64-mingw32/* "$microsoft/crt/include"
  cp -rL "$mingw/x86_64-w64-mingw32/include" "$microsoft/sdk/include/ucrt"
  rm -r "$microsoft"/crt/include/{x86_64-w64-mingw32,experimental,ext/pb_ds,parallel} "$microsoft"/sdk/include/ucrt/{GL,ddk}
  for header in standin.h _mingw.h bits/c++config.h; do overlay "$header"; done
}

microsoft_libraries() {
  local crt=$microsoft/crt/lib/x86_64 libraries=$mingw/x86_64-w64-mingw32/lib name
  mkdir -p "$crt" "$microsoft"/sdk/lib/{ucrt,um}/x86_64 crt
  cp "$libraries/libucrtbase.a" "$microsoft/sdk/lib/ucrt/x86_64/ucrt.lib"
  for name in advapi32 kernel32 user32; do cp "$libraries/lib$name.a" "$microsoft/sdk/lib/um/x86_64/$name.lib"; done
  for name in mingwex winpthread; do cp "$libraries/lib$name.a" "$crt/$name.lib"; done
  for name in gcc stdc++; do cp "$gcc/lib$name.a" "$crt/$name.lib"; done
  (cd crt && compile /Zl -- "$sources"/microsoft/*.c && compile /Zl /std:c++17 /EHsc -- "$sources"/microsoft/*.cc)
  llvm-lib "/out:$crt/msvcrt.lib" crt/*.obj
  # One library serves as the static and the debug runtimes too.
  for name in msvcrtd libcmt libcmtd; do cp "$crt/msvcrt.lib" "$crt/$name.lib"; done
  llvm-lib /llvmlibempty /ignore:emptyoutput "/out:$crt/oldnames.lib"
}

# functions FILE [OPTION]: prints the C functions that an object or a library defines.
functions() { llvm-nm --defined-only --extern-only "$@" | awk '$2 == "T" && $3 !~ /^_Z/ { sub(/@.*/, "", $3); print $3 }' | sort -u; }

# dll NAME IMPORT_LIBRARY [LINK_ARGUMENT...]: a DLL that exports the functions in the file `exports`. Those that
# are not in the file `present` end the program.
dll() {
  comm -23 exports present | sed 's/.*/ABSENT(&)/' >absent.inc
  compile /I. -Wno-unused-function -- "$sources/rocm/absent.c"
  { echo EXPORTS && cat exports; } >exports.def
  lld-link /dll /Brepro /def:exports.def "/out:$sdk/bin/$1.dll" "/implib:$sdk/lib/$2" absent.obj "${@:3}"
}

# twin LIBRARY NAME IMPORT_LIBRARY [LINK_ARGUMENT...]: a DLL with the functions of a library of ROCm for Linux.
twin() {
  functions --dynamic "$rocm/lib/x86_64-linux-gnu/lib$1.so" >exports
  dll "${@:2}"
}

rocm_libraries() {
  local name builtins
  mkdir -p "$sdk"/{bin/{rocblas,hipblaslt}/library,lib}
  compile -D__HIP_PLATFORM_AMD__ "/imsvc$sdk/include" -- "$sources/rocm/recorder.c"
  functions recorder.obj >present
  twin amdhip64 amdhip64_7 amdhip64.lib recorder.obj

  # As in AMD's SDK, the runtime loads comgr by name, and hipBLAS imports rocBLAS, which reads its kernels from files.
  echo amd_comgr_get_version >exports && dll amd_comgr_3 amd_comgr.lib
  echo rocblas_initialize >exports && dll rocblas rocblas.lib
  twin hipblas hipblas hipblas.lib "$sdk/lib/rocblas.lib" /include:__imp_rocblas_initialize /opt:noref
  twin hipblaslt libhipblaslt libhipblaslt.dll.a
  for name in rocblas hipblaslt; do echo stand-in >"$sdk/bin/$name/library/TensileLibrary.dat"; done
  for name in hipfft hiprand hipsolver hipsparse; do twin "$name" "$name" "$name.lib"; done

  builtins=$sdk/lib/clang/${llvm##*-}/lib/windows
  mkdir -p "$builtins"
  compile /Zl -mf16c -- "$sources/rocm/builtins.c"
  llvm-lib "/out:$builtins/clang_rt.builtins-x86_64.lib" builtins.obj
}

# Clang refuses to link bitcode that was made for another width of wchar_t.
rocm_bitcode() {
  local file
  mkdir -p "$sdk/amdgcn/bitcode"
  for file in "$llvm"/lib/clang/*/amdgcn/bitcode/*.bc; do
    llvm-dis "$file" -o - | sed 's/!"wchar_size", i32 4/!"wchar_size", i32 2/' | llvm-as -o "$sdk/amdgcn/bitcode/${file##*/}"
  done
}

microsoft_headers
microsoft_libraries
mkdir -p "$sdk"
ln -s "$rocm/include" "$sdk/include"
rocm_libraries
rocm_bitcode
