// A surface object is an integer in CUDA, and a pointer in HIP, whose functions take the integer as they are.
#include <rules_hip/cuda_types.h>

#if RULES_HIP_CUDA_TYPES && !defined(HIP_INCLUDE_HIP_SURFACE_TYPES_H)
#include "../vector_types.h"

#define hipSurfaceObject_t __hip_surface_pointer
#include_next <hip/surface_types.h>
#undef hipSurfaceObject_t
typedef unsigned long long hipSurfaceObject_t;
#else
#include_next <hip/surface_types.h>
#endif
