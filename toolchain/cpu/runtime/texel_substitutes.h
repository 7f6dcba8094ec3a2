// The part of the device library that sends ockl's image functions to the runtime.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_TEXEL_SUBSTITUTES_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_TEXEL_SUBSTITUTES_H_

#include "toolchain/cpu/compiler/device/primitives.h"
#include "toolchain/cpu/runtime/texels.h"

namespace rules_hip::cpu {

using Float2 = float __attribute__((ext_vector_type(2)));
using Float4 = float __attribute__((ext_vector_type(4)));
using Int2 = int __attribute__((ext_vector_type(2)));
using Int4 = int __attribute__((ext_vector_type(4)));

#define RULES_HIP_IMAGE_FUNCTIONS(shape, Position, Index, ...)                                   \
  SUBSTITUTE Float4 cpu_ockl_image_sample_##shape(const void* image, const void*, Position at) { \
    Float4 texel;                                                                                \
    rules_hip_cpu_image_sample(image, __VA_ARGS__, &texel);                                      \
    return texel;                                                                                \
  }                                                                                              \
  SUBSTITUTE Float4 cpu_ockl_image_load_##shape(const void* image, Index at) {                   \
    Float4 texel;                                                                                \
    rules_hip_cpu_image_load(image, __VA_ARGS__, &texel);                                        \
    return texel;                                                                                \
  }                                                                                              \
  SUBSTITUTE void cpu_ockl_image_store_##shape(const void* image, Index at, Float4 texel) {      \
    rules_hip_cpu_image_store(image, __VA_ARGS__, &texel);                                       \
  }                                                                                              \
  SUBSTITUTE int cpu_ockl_image_channel_data_type_##shape(const void* image) {                   \
    return rules_hip_cpu_image_channel_type(image);                                              \
  }                                                                                              \
  SUBSTITUTE int cpu_ockl_image_channel_order_##shape(const void* image) {                       \
    return rules_hip_cpu_image_channel_order(image);                                             \
  }

// The suffix b is for linear memory, and a for layers.
RULES_HIP_IMAGE_FUNCTIONS(1D, float, int, at, 0, 0)
RULES_HIP_IMAGE_FUNCTIONS(1Db, float, int, at, 0, 0)
RULES_HIP_IMAGE_FUNCTIONS(1Da, Float2, Int2, at.x, 0, at.y)
RULES_HIP_IMAGE_FUNCTIONS(2D, Float2, Int2, at.x, at.y, 0)
RULES_HIP_IMAGE_FUNCTIONS(2Da, Float4, Int4, at.x, at.y, at.z)
RULES_HIP_IMAGE_FUNCTIONS(3D, Float4, Int4, at.x, at.y, at.z)

#undef RULES_HIP_IMAGE_FUNCTIONS

#define RULES_HIP_EXTENT(name, axis) \
  SUBSTITUTE int cpu_ockl_image_##name(const void* image) { return rules_hip_cpu_image_extent(image, axis); }
RULES_HIP_EXTENT(width_1D, 0)
RULES_HIP_EXTENT(width_1Da, 0)
RULES_HIP_EXTENT(width_2D, 0)
RULES_HIP_EXTENT(width_2Da, 0)
RULES_HIP_EXTENT(width_3D, 0)
RULES_HIP_EXTENT(height_2D, 1)
RULES_HIP_EXTENT(height_2Da, 1)
RULES_HIP_EXTENT(height_3D, 1)
RULES_HIP_EXTENT(depth_3D, 2)
RULES_HIP_EXTENT(array_size_1Da, 2)
RULES_HIP_EXTENT(array_size_2Da, 2)
#undef RULES_HIP_EXTENT

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_TEXEL_SUBSTITUTES_H_
