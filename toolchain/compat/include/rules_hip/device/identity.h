// The macros by which a program recognises nvcc. Without them, guarded kernels would be silently empty.
#ifndef RULES_HIP_DEVICE_IDENTITY_H_
#define RULES_HIP_DEVICE_IDENTITY_H_

#include <rules_hip/config.h>

#define __CUDACC__ 1

// Clang always allows what nvcc's --extended-lambda and --expt-relaxed-constexpr do.
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1

#if RULES_HIP_CUDA_VERSION
#define __CUDACC_VER_MAJOR__ (RULES_HIP_CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (RULES_HIP_CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#endif

#if RULES_HIP_CUDA_ARCH
#define __CUDA_ARCH_LIST__ RULES_HIP_CUDA_ARCH
#ifdef __HIP_DEVICE_COMPILE__
#define __CUDA_ARCH__ RULES_HIP_CUDA_ARCH
#endif
#endif

#if RULES_HIP_FAST_MATH
#define __USE_FAST_MATH__ 1
#endif

#endif  // RULES_HIP_DEVICE_IDENTITY_H_
