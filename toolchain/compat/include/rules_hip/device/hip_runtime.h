// Includes HIP's device runtime without what the prelude replaces, and without the names that a project may
// use.
#ifndef RULES_HIP_DEVICE_HIP_RUNTIME_H_
#define RULES_HIP_DEVICE_HIP_RUNTIME_H_

// First, so that the field hipDeviceProp_t::warpSize keeps its name.
#include <cuda_runtime_api.h>
#include <rules_hip/device/texels.h>
#include <rules_hip/device/textures.h>

// What HIP's header includes comes first, out of the macros' reach.
#include <cmath>
#include <tuple>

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
// indices.h has the first four. CUDA has none of the rest.
#define threadIdx __hip_threadIdx
#define blockIdx __hip_blockIdx
#define blockDim __hip_blockDim
#define gridDim __hip_gridDim
#define uchar __hip_uchar
#define ullong __hip_ullong
#define ucharHolder __hip_ucharHolder
#define uchar2Holder __hip_uchar2Holder
#define pArgs __hip_pArgs
#define validateArgsCountType __hip_validateArgsCountType
#define Cond_t __hip_Cond_t
#define texture __hip_texture_reference
#include <rules_hip/generated/hip_vectors_begin.h>
#include <hip/hip_runtime.h>
#include <rules_hip/generated/hip_vectors_end.h>
#undef texture
#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim
#undef uchar
#undef ullong
#undef ucharHolder
#undef uchar2Holder
#undef pArgs
#undef validateArgsCountType
#undef Cond_t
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

// HIP leaks these, and they are likely names in a program.
#undef ADDRESS_SPACE_CONSTANT
#undef GENERIC_GRID_LAUNCH
#undef HW_ID
#undef MASK1
#undef MASK2

#endif  // RULES_HIP_DEVICE_HIP_RUNTIME_H_
