// Arrays, and the images that texture and surface objects make of memory.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_IMAGE_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_IMAGE_H_

#include <memory>

#include "toolchain/cpu/runtime/allocation.h"

namespace rules_hip::cpu {

inline constexpr int kMaxImageExtent = 16384;

// Texels in rows. Every extent is at least 1.
struct Image {
  int Channels() const { return (format.x > 0) + (format.y > 0) + (format.z > 0) + (format.w > 0); }
  size_t TexelBytes() const { return Channels() * format.x / 8; }

  hipChannelFormatDesc format;
  char* data;
  size_t pitch;
  size_t extent[3];
  int dimensions;  // Layers do not count.
};

// Fails for a format that AMD GPUs lack.
Image MakeImage(const hipChannelFormatDesc& format, void* data, hipExtent extent, size_t pitch);

// What a texture or surface object's handle points to.
struct ImageObject {
  Image image;
  hipTextureDesc sampling;
  hipResourceDesc resource;
};

}  // namespace rules_hip::cpu

struct hipArray {
  rules_hip::cpu::Image image;
  hipExtent extent;  // As the user gave it.
  unsigned flags;
  std::shared_ptr<rules_hip::cpu::Allocation> memory;
};

namespace rules_hip::cpu {

hipArray& GetArray(hipArray_const_t handle);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_IMAGE_H_
