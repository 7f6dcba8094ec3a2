// threadIdx and its kin, with CUDA's types. HIP's are empty objects that only look like them.
//
// No such variables exist. In each function that names one, the driver makes a local copy and fills it by a
// call of __rules_hip_read_NAME.
#ifndef RULES_HIP_DEVICE_INDICES_H_
#define RULES_HIP_DEVICE_INDICES_H_

#include <rules_hip/device/hip_runtime.h>

#define RULES_HIP_INDEX(Type, name, query)                                                                   \
  extern "C" const __device__ Type name;                                                                     \
  extern "C" __device__ __attribute__((always_inline, nodebug)) void __rules_hip_read_##name(unsigned* to) { \
    to[0] = query(0), to[1] = query(1), to[2] = query(2);                                                    \
  }
RULES_HIP_INDEX(uint3, threadIdx, __ockl_get_local_id)
RULES_HIP_INDEX(uint3, blockIdx, __ockl_get_group_id)
RULES_HIP_INDEX(dim3, blockDim, __ockl_get_local_size)
RULES_HIP_INDEX(dim3, gridDim, __ockl_get_num_groups)
#undef RULES_HIP_INDEX

#endif  // RULES_HIP_DEVICE_INDICES_H_
