// CUDA's bfloat16 types. They are HIP's, so that ROCm's libraries accept them.
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__

#include <cuda_fp16.h>

#ifdef __cplusplus
#define __CUDA_BF16_TYPES_EXIST__

#ifdef __HIP__
#include <hip/hip_bf16.h>
#include <rules_hip/half/bfloat16_fma.h>
#else
#include <rules_hip/half/host_bfloat16.h>
#endif

typedef __hip_bfloat16 __nv_bfloat16;
typedef __hip_bfloat162 __nv_bfloat162;
typedef __hip_bfloat16_raw __nv_bfloat16_raw;
typedef __hip_bfloat162_raw __nv_bfloat162_raw;
typedef __hip_bfloat16 nv_bfloat16;
typedef __hip_bfloat162 nv_bfloat162;

#define RULES_HIP_HALF __hip_bfloat16
#define RULES_HIP_PAIR __hip_bfloat162
#define RULES_HIP_NAME(before, after) before##bfloat16##after
#include <rules_hip/half/functions.h>

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)

#else

typedef __half_raw __nv_bfloat16_raw;
typedef __half2_raw __nv_bfloat162_raw;

#endif  // __cplusplus
#endif  // __CUDA_BF16_H__
