// CUDA's runtime API on HIP's. The include guards here and in the other forwarding headers are CUDA's own,
// because projects test them.
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __LIBRARY_TYPES_H__

// Programs include this C header inside extern "C", but HIP's has templates.
#ifdef __cplusplus
extern "C++" {
#endif

#include <rules_hip/config.h>
#include <rules_hip/api/hip_api.h>
#include <rules_hip/generated/runtime.h>
#include <rules_hip/api/types.h>
#include <rules_hip/api/errors.h>
#include <rules_hip/api/devices.h>
#include <rules_hip/api/memory.h>
#include <rules_hip/api/strided_copies.h>
#include <rules_hip/api/textures.h>
#include <rules_hip/api/grids.h>
#include <rules_hip/api/execution.h>
#include <rules_hip/api/launch_config.h>
#include <rules_hip/api/graphs.h>
#include <rules_hip/api/profiler.h>

#ifdef __cplusplus
}
#endif

#if RULES_HIP_CUDA_VERSION && !defined(CUDART_VERSION)
#define CUDART_VERSION RULES_HIP_CUDA_VERSION
#endif

#endif
