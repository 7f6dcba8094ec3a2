// A texture object is an integer in CUDA, and a pointer in HIP, whose functions take the integer as they are.
#include <rules_hip/cuda_types.h>

#if RULES_HIP_CUDA_TYPES && !defined(HIP_INCLUDE_HIP_TEXTURE_TYPES_H)
#include "../vector_types.h"

#define hipTextureObject_t __hip_texture_pointer
#include_next <hip/texture_types.h>
#undef hipTextureObject_t
typedef unsigned long long hipTextureObject_t;
#else
#include_next <hip/texture_types.h>
#endif
