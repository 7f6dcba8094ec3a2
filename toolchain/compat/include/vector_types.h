// CUDA's vector types: float4 and its kin.
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#ifndef __cplusplus
#include <hip/amd_detail/amd_hip_vector_types.h>
#else
// A host file that included a HIP header first has HIP's classes already, and keeps them.
#ifndef HIP_INCLUDE_HIP_AMD_DETAIL_HIP_VECTOR_TYPES_H
#include <rules_hip/vector.h>
#endif
#include <hip/hip_vector_types.h>
#endif

#endif  // __VECTOR_TYPES_H__
