// CUDA's driver API. HIP has one API for both the driver and the runtime.
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C++" {
#endif

// HIP defines this name as its own hipSuccess, which is not a CUresult.
#include <hip/hip_runtime.h>
#undef CUDA_SUCCESS

#include <rules_hip/generated/driver.h>
#include <rules_hip/api/driver.h>
#include <rules_hip/api/driver_memory.h>
#include <rules_hip/api/driver_copies.h>
#include <rules_hip/api/driver_launch.h>

#ifdef __cplusplus
}
#endif

#if RULES_HIP_CUDA_VERSION && !defined(CUDA_VERSION)
#define CUDA_VERSION RULES_HIP_CUDA_VERSION
#endif

#endif
