// What kernels call to reach textures and surfaces. `image` is the object's handle.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_TEXELS_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_TEXELS_H_

#include <stdint.h>

extern "C" {

// A texel is four 32-bit channels: floats, or the bits of integers. Unused coordinates are 0, and z is the
// layer of an image that has layers.
void rules_hip_cpu_image_sample(const void* image, float x, float y, float z, void* texel);
void rules_hip_cpu_image_load(const void* image, int x, int y, int z, void* texel);
void rules_hip_cpu_image_store(const void* image, int x, int y, int z, const void* texel);

// The image's format, as HSA's hsa_ext_image_channel_type_t and hsa_ext_image_channel_order_t.
int rules_hip_cpu_image_channel_type(const void* image);
int rules_hip_cpu_image_channel_order(const void* image);

// How many texels or layers it has along an axis.
int rules_hip_cpu_image_extent(const void* image, int axis);

}  // extern "C"

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_TEXELS_H_
