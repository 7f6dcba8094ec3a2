// threadIdx and its kin, with CUDA's types. HIP's are empty objects that only look like them.
//
// No such variables exist. In each function that names one, the driver makes a local copy and fills it by a
// call of __rules_hip_read_NAME.
#ifndef RULES_HIP_DEVICE_INDICES_H_
#define RULES_HIP_DEVICE_INDICES_H_

#include <rules_hip/device/hip_runtime.h>

// api/grids.h swaps the x and z of a grid that is too long for a dispatch, on the GPUs that allow it.
#if defined(__GFX9__) || defined(__GFX10__) || defined(__GFX11__)
#define RULES_HIP_SWAPPED (__ockl_get_num_groups(2) >= RULES_HIP_SWAPPED_DEPTH)
#else
#define RULES_HIP_SWAPPED false
#endif

// The swap is arithmetic, to keep branches out of the start of every kernel.
#define RULES_HIP_INDEX(Type, name, query, swapped)                                                          \
  extern "C" const __device__ Type name;                                                                     \
  extern "C" __device__ __attribute__((always_inline, nodebug)) void __rules_hip_read_##name(unsigned* to) { \
    const unsigned x = query(0), z = query(2);                                                               \
    const unsigned change = (z - x) * (swapped);                                                             \
    to[0] = x + change, to[1] = query(1), to[2] = z - change;                                                \
  }
RULES_HIP_INDEX(uint3, threadIdx, __ockl_get_local_id, false)
RULES_HIP_INDEX(uint3, blockIdx, __ockl_get_group_id, RULES_HIP_SWAPPED)
RULES_HIP_INDEX(dim3, blockDim, __ockl_get_local_size, false)
RULES_HIP_INDEX(dim3, gridDim, __ockl_get_num_groups, RULES_HIP_SWAPPED)
#undef RULES_HIP_SWAPPED
#undef RULES_HIP_INDEX

// Clang turns <<<>>> into a call of the last function that is declared with this name.
static inline hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0,
                                                    hipStream_t stream = 0, int = 0) {
  hipError_t (*const push)(dim3, dim3, size_t, hipStream_t) = __hipPushCallConfiguration;
  return push(rulesHipGridFor(grid, block), block, shared, stream);
}

#endif  // RULES_HIP_DEVICE_INDICES_H_
