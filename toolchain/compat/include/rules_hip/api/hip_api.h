// HIP's host API, without the warnings that CUDA's does not give.
#ifndef RULES_HIP_API_HIP_API_H_
#define RULES_HIP_API_HIP_API_H_

#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) && !defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#define HIP_API_PER_THREAD_DEFAULT_STREAM 1
#endif

// Projects declare these opaque types in headers of their own, before they include any of CUDA's. So HIP's
// take CUDA's names, unless it is too late for that.
#ifdef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#define cudaArray hipArray
#define cudaGraphicsResource _hipGraphicsResource
#else
#define hipArray cudaArray
#define _hipGraphicsResource cudaGraphicsResource
#endif

// What hip_runtime_api.h includes comes first, so that the macros below reach no other header.
#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <utility>
#endif
#include <hip/hip_version.h>
#include <hip/hip_common.h>
#include <hip/amd_detail/host_defines.h>
// By its path, since projects have headers of this name. So it is with cuda.h and vector_functions.h.
#include "../../vector_types.h"
#include <hip/library_types.h>

// hipError_t is [[nodiscard]], and the context functions are deprecated. HIP has no switch for either, but an
// empty attribute is valid.
#pragma push_macro("nodiscard")
#pragma push_macro("deprecated")
#undef nodiscard
#undef deprecated
#define nodiscard
#define deprecated(message)
#if RULES_HIP_CUDA_TYPES
// CUDA 12 has no texture references, and projects have a `texture` of their own. The driver respells those
// that mean the template.
#define texture __hip_texture_reference
#endif
// This meets only the constructor. CUDA's dim3 also converts to and from uint3.
#define dim3(...)                                                            \
  dim3(uint3 from) : x(from.x), y(from.y), z(from.z) {}                      \
  constexpr __host__ __device__ operator uint3() const { return {x, y, z}; } \
  constexpr __host__ __device__ dim3(__VA_ARGS__)
#include <hip/hip_runtime_api.h>
#undef dim3
#undef texture
#pragma pop_macro("deprecated")
#pragma pop_macro("nodiscard")

// A default argument, in a function that C sees too.
#ifdef __cplusplus
#define RULES_HIP_DEFAULT(value) = value
#else
#define RULES_HIP_DEFAULT(value)
#endif

#endif
