// CUDA's half-precision types. They are HIP's, so that ROCm's libraries accept them.
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__

#ifdef __cplusplus
#define __CUDA_FP16_TYPES_EXIST__

#if defined(__CUDA_NO_HALF_OPERATORS__) && !defined(__HIP_NO_HALF_OPERATORS__)
#define __HIP_NO_HALF_OPERATORS__
#endif
#if defined(__CUDA_NO_HALF_CONVERSIONS__) && !defined(__HIP_NO_HALF_CONVERSIONS__)
#define __HIP_NO_HALF_CONVERSIONS__
#endif
#if defined(CUDA_NO_HALF) && !defined(HIP_NO_HALF)
#define HIP_NO_HALF
#endif

#include "vector_types.h"

#define Enable_if_t __hip_Enable_if_t
#include <hip/hip_fp16.h>
#undef Enable_if_t

typedef __half __nv_half;
typedef __half2 __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;
typedef __half nv_half;
typedef __half2 nv_half2;

#define RULES_HIP_HALF __half
#define RULES_HIP_PAIR __half2
#define RULES_HIP_NAME(before, after) before##half##after
#include <rules_hip/half/functions.h>

#if defined(__HIP__) && !defined(__HIP_NO_HALF_OPERATORS__)
// HIP's hold for a NaN.
RULES_HIP_HOST_DEVICE bool operator<=(const __half& a, const __half& b) RULES_HIP_OVERRIDE {
  return __half2float(a) <= __half2float(b);
}
RULES_HIP_HOST_DEVICE bool operator>=(const __half& a, const __half& b) RULES_HIP_OVERRIDE {
  return __half2float(a) >= __half2float(b);
}
#endif

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

#else

typedef struct __attribute__((aligned(2))) {
  unsigned short x;
} __half_raw;

typedef struct __attribute__((aligned(4))) {
  unsigned short x, y;
} __half2_raw;

#endif  // __cplusplus
#endif  // __CUDA_FP16_H__
