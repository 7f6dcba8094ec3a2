// What the rules tell the compat headers, with the defaults that apply when they say nothing.
#ifndef RULES_HIP_CONFIG_H_
#define RULES_HIP_CONFIG_H_

#include <rules_hip/generated/claims.h>

// 1 under compat = "native": a warp is a hardware wave, and masks have 64 bits.
#ifndef RULES_HIP_COMPAT_NATIVE
#define RULES_HIP_COMPAT_NATIVE 0
#endif

// 1 under compat = "native" when the architectures differ in wave size. When they agree, the rules define
// RULES_HIP_WAVE_SIZE instead.
#ifndef RULES_HIP_MIXED_WAVES
#define RULES_HIP_MIXED_WAVES 0
#endif

// The cuda_arch attribute: what __CUDA_ARCH__ claims. 0 leaves it undefined.
#ifndef RULES_HIP_CUDA_ARCH
#define RULES_HIP_CUDA_ARCH RULES_HIP_DEFAULT_CUDA_ARCH
#endif

// The cuda_version attribute: what CUDART_VERSION and its kin claim. 0 leaves them undefined.
#ifndef RULES_HIP_CUDA_VERSION
#define RULES_HIP_CUDA_VERSION RULES_HIP_DEFAULT_CUDA_VERSION
#endif

// The fast_math attribute.
#ifndef RULES_HIP_FAST_MATH
#define RULES_HIP_FAST_MATH 0
#endif

// The driver writes this into a project's own branches for AMD's GPUs.
// clang-format off
#define RULES_HIP_WARP_OF_64 _Pragma("GCC error \"this branch for AMD's GPUs gives a warp 64 lanes, and the target's warps have 32. To build the project's own HIP path, set compat to native or off.\"") 64
// clang-format on

// For a variable that a header defines, in C too.
#ifdef _WIN32
#define RULES_HIP_ONE_PER_PROGRAM __declspec(selectany)
#else
#define RULES_HIP_ONE_PER_PROGRAM __attribute__((weak))
#endif

// Left undefined, the macro would count as 0 in an #if, and select code for no wave size at all.
#if RULES_HIP_MIXED_WAVES
// _Pragma takes one string literal.
// clang-format off
#define RULES_HIP_WAVE_SIZE _Pragma("GCC error \"RULES_HIP_WAVE_SIZE has no one value: the architectures mix 32-lane and 64-lane waves. Build for one kind at a time, or use warpSize in device code.\"") 64
// clang-format on
#endif

#endif  // RULES_HIP_CONFIG_H_
