#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_

#include <rules_hip/curand.h>
#include <rules_hip/native_begin.h>
#if HIP_VERSION_MAJOR < 7 && defined(RULES_HIP_VECTOR_H_)
// ROCm 6 indexes a member of HIP's vector classes.
#define data rules_hip_components()
#include <hiprand/hiprand_kernel.h>
#undef data
#else
#include <hiprand/hiprand_kernel.h>
#endif
#include <rules_hip/native_end.h>
// After rocRAND, on which it builds.
#include <rules_hip/api/curand_distributions.h>

typedef mtgp32_kernel_params_t mtgp32_kernel_params;

#endif
