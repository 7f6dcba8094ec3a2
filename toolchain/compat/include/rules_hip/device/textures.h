// Samples in software the textures that api/textures.h could not give to the hardware. HIP's texture
// functions all end in the device library's, so this comes before HIP's header and stands in for those.
#ifndef RULES_HIP_DEVICE_TEXTURES_H_
#define RULES_HIP_DEVICE_TEXTURES_H_

#include <cuda_runtime_api.h>
#include <rules_hip/attributes.h>

namespace rules_hip {
namespace textures {

using Descriptor = unsigned __attribute__((address_space(4)))*;
using Float2 = float __attribute__((ext_vector_type(2)));
using Float4 = float __attribute__((ext_vector_type(4)));
using Int2 = int __attribute__((ext_vector_type(2)));
using Int4 = int __attribute__((ext_vector_type(4)));

__device__ Float4 load_1D(Descriptor, int) asm("__ockl_image_load_1D");
__device__ Float4 load_1Da(Descriptor, Int2) asm("__ockl_image_load_1Da");
__device__ Float4 load_2D(Descriptor, Int2) asm("__ockl_image_load_2D");
__device__ Float4 load_2Da(Descriptor, Int4) asm("__ockl_image_load_2Da");
__device__ Float4 load_3D(Descriptor, Int4) asm("__ockl_image_load_3D");

// Like the hardware, these give an integer as the bits of a float.
template <typename Integer>
RULES_HIP_DEVICE float widen(const char* at, bool normalized) {
  const Integer value = *reinterpret_cast<const Integer*>(at);
  constexpr float kMost = (1 << (8 * sizeof(Integer) - std::is_signed<Integer>::value)) - 1;
  return normalized ? __builtin_fmaxf(value / kMost, -1) : bit_cast<float, int>(value);
}

RULES_HIP_DEVICE float channel(const char* at, const hipChannelFormatDesc& format, bool normalized) {
  const bool is_signed = format.f == hipChannelFormatKindSigned;
  if (format.x == 32) return *reinterpret_cast<const float*>(at);
  if (format.f == hipChannelFormatKindFloat) return *reinterpret_cast<const _Float16*>(at);
  if (format.x == 16) return is_signed ? widen<short>(at, normalized) : widen<unsigned short>(at, normalized);
  return is_signed ? widen<signed char>(at, normalized) : widen<unsigned char>(at, normalized);
}

RULES_HIP_DEVICE Float4 fetch(const rulesHipSoftTexture& texture, Int4 at) {
  if (at.x < 0 || at.y < 0 || at.z < 0) return bit_cast<Float4>(texture.sampling.borderColor);
  if (const auto image = reinterpret_cast<Descriptor>(texture.texels)) {
    if (texture.dimensions == 1) return texture.layered ? load_1Da(image, at.xz) : load_1D(image, at.x);
    if (texture.dimensions == 2) return texture.layered ? load_2Da(image, at) : load_2D(image, at.xy);
    return load_3D(image, at);
  }
  const auto& plane = texture.resource.res.pitch2D;
  const int bytes = plane.desc.x / 8,
            channels = 1 + (plane.desc.y > 0) + (plane.desc.z > 0) + (plane.desc.w > 0);
  const char* first =
      static_cast<const char*>(plane.devPtr) + at.y * plane.pitchInBytes + at.x * channels * bytes;
  Float4 texel = 0;
  for (int i = 0; i < channels; ++i) {
    texel[i] =
        channel(first + i * bytes, plane.desc, texture.sampling.readMode == hipReadModeNormalizedFloat);
  }
  return texel;
}

// The texel that a whole coordinate stands for, or -1 in the border.
RULES_HIP_DEVICE int address(int at, int extent, hipTextureAddressMode mode, bool normalized) {
  if (at >= 0 && at < extent) return at;
  if (mode == hipAddressModeBorder) return -1;
  if (mode == hipAddressModeClamp || !normalized) return at < 0 ? 0 : extent - 1;
  const int period = mode == hipAddressModeMirror ? 2 * extent : extent,
            phase = (at % period + period) % period;
  return phase < extent ? phase : period - 1 - phase;
}

// Out of line, so that a kernel pays for each fetch with no more than a test.
__device__ inline __attribute__((noinline, cold)) Float4 sample(const rulesHipSoftTexture& texture,
                                                                Float4 at) {
  const hipTextureDesc& sampling = texture.sampling;
  const bool linear = sampling.filterMode == hipFilterModeLinear;
  Int4 low = 0, high = 0;
  Float4 share = 0;
  if (texture.layered) low.z = high.z = address(at.z, texture.extent[2], hipAddressModeClamp, false);
  for (int axis = 0; axis < texture.dimensions; ++axis) {
    const int extent = texture.extent[axis];
    float place = sampling.normalizedCoords ? at[axis] * extent : at[axis];
    place = place == place ? __builtin_fminf(__builtin_fmaxf(place, -1e9f), 1e9f) : 0;
    // NVIDIA's hardware has eight bits for the share.
    if (linear) place = __builtin_rintf((place - 0.5f) * 256) / 256;
    const int whole = __builtin_floorf(place);
    low[axis] = address(whole, extent, sampling.addressMode[axis], sampling.normalizedCoords);
    high[axis] = address(whole + 1, extent, sampling.addressMode[axis], sampling.normalizedCoords);
    share[axis] = place - whole;
  }
  Float4 sum = 0;
  for (int corner = 0; corner < 1 << texture.dimensions; ++corner) {
    Int4 texel = low;
    float weight = 1;
    for (int axis = 0; linear && axis < 3; ++axis) {
      if (corner >> axis & 1) texel[axis] = high[axis];
      weight *= corner >> axis & 1 ? share[axis] : 1 - share[axis];
    }
    if (weight == 0) continue;
    const Float4 value = fetch(texture, texel);
    if (!linear) return value;
    sum += weight * value;
  }
  return sum;
}

// `position` orders the coordinates as sample() takes them. A texture without a mipmap has no use for `more`.
#define RULES_HIP_SAMPLER(name, Position, position, parameters, more)                                      \
  __device__ Float4 name(Descriptor, Descriptor,                                                           \
                         Position RULES_HIP_UNWRAP parameters) asm("__ockl_image_" #name);                 \
  extern "C" RULES_HIP_DEVICE Float4 __rules_hip_##name(Descriptor image, Descriptor sampler,              \
                                                        Position at RULES_HIP_UNWRAP parameters) {         \
    const uintptr_t bits = reinterpret_cast<uintptr_t>(image);                                             \
    if (!(bits & RULES_HIP_SOFT_TEXTURE)) return name(image, sampler, at RULES_HIP_UNWRAP more);           \
    return sample(*reinterpret_cast<const rulesHipSoftTexture*>(bits ^ RULES_HIP_SOFT_TEXTURE), position); \
  }
#define RULES_HIP_UNWRAP(...) __VA_ARGS__
#define RULES_HIP_SAMPLERS(shape, Position, position, Slope)                        \
  RULES_HIP_SAMPLER(sample_##shape, Position, position, (), ())                     \
  RULES_HIP_SAMPLER(sample_lod_##shape, Position, position, (, float lod), (, lod)) \
  RULES_HIP_SAMPLER(sample_grad_##shape, Position, position, (, Slope dx, Slope dy), (, dx, dy))
RULES_HIP_SAMPLERS(1D, float, Float4(at), float)
RULES_HIP_SAMPLERS(1Da, Float2, at.xxyy, float)
RULES_HIP_SAMPLERS(2D, Float2, at.xyyy, Float2)
RULES_HIP_SAMPLERS(2Da, Float4, at, Float2)
RULES_HIP_SAMPLERS(3D, Float4, at, Float4)
#undef RULES_HIP_SAMPLERS
#undef RULES_HIP_UNWRAP
#undef RULES_HIP_SAMPLER

}  // namespace textures
}  // namespace rules_hip

#define __ockl_image_sample_1D __rules_hip_sample_1D
#define __ockl_image_sample_1Da __rules_hip_sample_1Da
#define __ockl_image_sample_2D __rules_hip_sample_2D
#define __ockl_image_sample_2Da __rules_hip_sample_2Da
#define __ockl_image_sample_3D __rules_hip_sample_3D
#define __ockl_image_sample_lod_1D __rules_hip_sample_lod_1D
#define __ockl_image_sample_lod_1Da __rules_hip_sample_lod_1Da
#define __ockl_image_sample_lod_2D __rules_hip_sample_lod_2D
#define __ockl_image_sample_lod_2Da __rules_hip_sample_lod_2Da
#define __ockl_image_sample_lod_3D __rules_hip_sample_lod_3D
#define __ockl_image_sample_grad_1D __rules_hip_sample_grad_1D
#define __ockl_image_sample_grad_1Da __rules_hip_sample_grad_1Da
#define __ockl_image_sample_grad_2D __rules_hip_sample_grad_2D
#define __ockl_image_sample_grad_2Da __rules_hip_sample_grad_2Da
#define __ockl_image_sample_grad_3D __rules_hip_sample_grad_3D

#endif  // RULES_HIP_DEVICE_TEXTURES_H_
