// The qualifiers of kernels and their parameters that HIP lacks, or reads differently.
#ifndef RULES_HIP_DEVICE_QUALIFIERS_H_
#define RULES_HIP_DEVICE_QUALIFIERS_H_

#include <rules_hip/attributes.h>
#include <rules_hip/device/hip_runtime.h>

namespace rules_hip {

// A function sorts out the arguments, because the preprocessor would split Traits<A, B>::kThreads.
RULES_HIP_HOST_DEVICE constexpr unsigned max_block_size(unsigned threads, unsigned = 0, unsigned = 0) {
  return threads == 0 || threads > 1024 ? 1024 : threads;
}

}  // namespace rules_hip

// CUDA's second argument is a number of blocks per multiprocessor, and HIP's a number of waves per SIMD. It
// only tunes the use of registers for a GPU that is not this one, so it is dropped.
#undef __launch_bounds__
#define __launch_bounds__(...) \
  __attribute__((amdgpu_flat_work_group_size(1, ::rules_hip::max_block_size(__VA_ARGS__))))

// Hints for nvcc's optimiser, which change no result.
#define __maxnreg__(count)
#define __inline_hint__
#define __nv_pure__ __attribute__((pure))
#ifndef __grid_constant__
#define __grid_constant__
#endif

#define __device_builtin__
#define __builtin_align__(bytes) __attribute__((aligned(bytes)))

#endif  // RULES_HIP_DEVICE_QUALIFIERS_H_
