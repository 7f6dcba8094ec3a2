# shellcheck shell=bash
# ROCm 6.4 with clang 19, the second SDK that CI compiles with. The SDK's root is usr/.

# shellcheck source=tools/provision/sources.sh
source "$RULES_HIP_ROOT/tools/provision/sources.sh"

# hipBLASLt and RCCL are left out: sid's belong to other ROCm releases.
debian_unpack "$1" sid \
  libamdhip64-dev libamdhip64-6 libhipblas-dev libhipblas2 libhipblas-common-dev librocblas-dev \
  libhiprand-dev libhiprand1 librocrand-dev libhipfft-dev libhipfft0 libhipsparse-dev libhipsparse1 \
  libhipsolver-dev libhipsolver0 libroctx-dev libroctx64-4 libhipcub-dev librocprim-dev librocthrust-dev
debian_llvm "$1" 19
debian_unpack "$1" "bookworm bookworm-security" libomp-19-dev libomp5-19
conda_install "$PWD/bitcode" --no-deps rocm-device-libs=6.4.3
cp -rL bitcode/lib/amdgcn "$1/usr/lib/llvm-19/lib/clang/19/"
