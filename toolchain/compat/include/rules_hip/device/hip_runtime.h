// Includes HIP's device runtime without the warp functions and the atomics, which the prelude replaces.
#ifndef RULES_HIP_DEVICE_HIP_RUNTIME_H_
#define RULES_HIP_DEVICE_HIP_RUNTIME_H_

// First, so that the field hipDeviceProp_t::warpSize keeps its name.
#include <cuda_runtime_api.h>

// HIP's *_sync functions are opt-in before ROCm 7 and opt-out since. The half and bfloat16 headers read
// these macros too, so they stay as they are set here.
#undef HIP_ENABLE_WARP_SYNC_BUILTINS
#ifndef HIP_DISABLE_WARP_SYNC_BUILTINS
#define HIP_DISABLE_WARP_SYNC_BUILTINS
#endif

// HIP's own headers go on seeing the hardware wave, under other names.
#define warpSize __rules_hip_wave_size
#define __shfl __rules_hip_wave_shfl
#define __shfl_up __rules_hip_wave_shfl_up
#define __shfl_down __rules_hip_wave_shfl_down
#define __shfl_xor __rules_hip_wave_shfl_xor
// HIP has atomics for more types than CUDA, which are just those that projects define themselves.
#define atomicAdd __rules_hip_atomicAdd
#define atomicSub __rules_hip_atomicSub
#define atomicExch __rules_hip_atomicExch
#define atomicMin __rules_hip_atomicMin
#define atomicMax __rules_hip_atomicMax
#define atomicAnd __rules_hip_atomicAnd
#define atomicOr __rules_hip_atomicOr
#define atomicXor __rules_hip_atomicXor
#define atomicCAS __rules_hip_atomicCAS
#include <hip/hip_runtime.h>
#undef atomicAdd
#undef atomicSub
#undef atomicExch
#undef atomicMin
#undef atomicMax
#undef atomicAnd
#undef atomicOr
#undef atomicXor
#undef atomicCAS
#undef warpSize
#undef __shfl
#undef __shfl_up
#undef __shfl_down
#undef __shfl_xor

// HIP leaks these two, and they are likely names in a program.
#undef MASK1
#undef MASK2

#endif  // RULES_HIP_DEVICE_HIP_RUNTIME_H_
