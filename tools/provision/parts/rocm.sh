# shellcheck shell=bash
# ROCm 7 with clang 22. The SDK's root is usr/. Packages that have left experimental are taken from sid.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

debian_unpack "$1" "experimental sid" \
  libamdhip64-dev libamdhip64-7 rocm-device-libs-22 hipify-perl \
  libhipblas-dev libhipblas3 libhipblas-common-dev librocblas-dev libhipblaslt-dev libhipblaslt1 \
  librccl-dev librccl1 libhiprand-dev libhiprand1 librocrand-dev librocrand1 libhipfft-dev libhipfft0 \
  libhipsparse-dev libhipsparse4 libhipsolver-dev libhipsolver1 libroctx-dev libroctx64-4 \
  libhipcub-dev librocprim-dev librocthrust-dev
debian_llvm "$1" 22
# Clang 22's OpenMP runtime is that of 19, whose folder would pass for a second compiler's.
debian_unpack "$1" "bookworm bookworm-security" libomp-22-dev libomp5-19
mv "$1/usr/lib/llvm-19/lib/libomp.so.5" "$1/usr/lib/x86_64-linux-gnu/"
rm -r "$1/usr/lib/llvm-19"
