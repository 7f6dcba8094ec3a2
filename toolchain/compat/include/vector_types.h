// CUDA's vector types: float4 and its kin.
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include <rules_hip/cuda_types.h>

#ifdef __cplusplus
extern "C++" {
#endif

// A file that has HIP's classes already keeps them.
#if RULES_HIP_CUDA_TYPES && !defined(HIP_INCLUDE_HIP_AMD_DETAIL_HIP_VECTOR_TYPES_H)
#include <rules_hip/vector.h>
#else
#include <hip/amd_detail/amd_hip_vector_types.h>
#endif

#ifdef __cplusplus
}
#endif

#endif  // __VECTOR_TYPES_H__
