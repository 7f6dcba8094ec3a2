// The texture unit: addressing, filtering and conversion.
#include "toolchain/cpu/runtime/texels.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "toolchain/cpu/runtime/image.h"
#include "toolchain/cpu/runtime/narrow_float.h"

namespace rules_hip::cpu {
namespace {

union Texel {
  uint32_t bits[4];
  float values[4];
};

const ImageObject& From(const void* handle) { return *static_cast<const ImageObject*>(handle); }

// Null outside the image.
char* Locate(const Image& image, int64_t x, int64_t y, int64_t z) {
  const auto inside = [&](int64_t at, int axis) { return static_cast<size_t>(at) < image.extent[axis]; };
  if (!inside(x, 0) || !inside(y, 1) || !inside(z, 2)) return nullptr;
  return image.data + (z * image.extent[1] + y) * image.pitch + x * image.TexelBytes();
}

template <typename T>
T Read(const char* at) {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

template <typename Integer>
void Widen(const char* at, bool normalized, Texel& texel, int channel) {
  const Integer value = Read<Integer>(at);
  if (normalized) {
    texel.values[channel] = std::max(-1.0f, value / static_cast<float>(std::numeric_limits<Integer>::max()));
  } else {
    texel.bits[channel] = value;
  }
}

// All zeros outside the image, which is also the only border colour that HIP gives.
Texel Fetch(const ImageObject& object, int64_t x, int64_t y, int64_t z) {
  const hipChannelFormatDesc& format = object.image.format;
  const bool normalized = object.sampling.readMode == hipReadModeNormalizedFloat;
  const bool is_signed = format.f == hipChannelFormatKindSigned;
  Texel texel{};
  const char* at = Locate(object.image, x, y, z);
  for (int channel = 0; at != nullptr && channel < object.image.Channels(); ++channel, at += format.x / 8) {
    if (format.x == 32) {
      texel.bits[channel] = Read<uint32_t>(at);
    } else if (format.f == hipChannelFormatKindFloat) {
      texel.values[channel] = HalfToFloat(Read<uint16_t>(at));
    } else if (format.x == 16) {
      (is_signed ? Widen<int16_t> : Widen<uint16_t>)(at, normalized, texel, channel);
    } else {
      (is_signed ? Widen<int8_t> : Widen<uint8_t>)(at, normalized, texel, channel);
    }
  }
  return texel;
}

int64_t Address(int64_t at, int64_t extent, hipTextureAddressMode mode) {
  if (mode == hipAddressModeBorder) return at;
  if (mode == hipAddressModeClamp) return std::clamp<int64_t>(at, 0, extent - 1);
  const int64_t period = mode == hipAddressModeMirror ? 2 * extent : extent;
  const int64_t phase = (at % period + period) % period;
  return phase < extent ? phase : period - 1 - phase;
}

// The two texels that a coordinate lies between, and the second one's share.
struct Span {
  int64_t at[2];
  float weight;
};

Span Cover(const ImageObject& object, int axis, float coordinate) {
  const hipTextureDesc& sampling = object.sampling;
  const auto extent = static_cast<int64_t>(object.image.extent[axis]);
  constexpr float kFar = 0x1p40f;  // Keeps the conversions to integers defined.
  coordinate = std::isnan(coordinate) ? 0 : std::clamp(coordinate, -kFar, kFar);
  if (axis >= object.image.dimensions)
    return {{Address(std::llrint(coordinate), extent, hipAddressModeClamp)}, 0};

  hipTextureAddressMode mode = sampling.addressMode[axis];
  if (!sampling.normalizedCoords && mode != hipAddressModeBorder) mode = hipAddressModeClamp;
  double place = sampling.normalizedCoords ? coordinate * static_cast<float>(extent) : coordinate;
  const bool linear = sampling.filterMode == hipFilterModeLinear;
  // The hardware has eight bits for the weight.
  if (linear) place = std::rint((place - 0.5) * 256) / 256;
  const auto first = static_cast<int64_t>(std::floor(place));
  return {{Address(first, extent, mode), Address(first + 1, extent, mode)},
          linear ? static_cast<float>(place - first) : 0};
}

Texel Sample(const ImageObject& object, const Span (&spans)[3]) {
  if (spans[0].weight == 0 && spans[1].weight == 0 && spans[2].weight == 0) {
    return Fetch(object, spans[0].at[0], spans[1].at[0], spans[2].at[0]);
  }
  Texel sum{};
  for (int corner = 0; corner < 8; ++corner) {
    int64_t at[3];
    float weight = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const int side = corner >> axis & 1;
      at[axis] = spans[axis].at[side];
      weight *= side == 1 ? spans[axis].weight : 1 - spans[axis].weight;
    }
    if (weight == 0) continue;
    const Texel texel = Fetch(object, at[0], at[1], at[2]);
    for (int channel = 0; channel < 4; ++channel) sum.values[channel] += weight * texel.values[channel];
  }
  return sum;
}

}  // namespace
}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

void rules_hip_cpu_image_sample(const void* image, float x, float y, float z, void* out) {
  const ImageObject& object = From(image);
  const Texel texel = Sample(object, {Cover(object, 0, x), Cover(object, 1, y), Cover(object, 2, z)});
  std::memcpy(out, &texel, sizeof texel);
}

void rules_hip_cpu_image_load(const void* image, int x, int y, int z, void* out) {
  const Texel texel = Fetch(From(image), x, y, z);
  std::memcpy(out, &texel, sizeof texel);
}

void rules_hip_cpu_image_store(const void* handle, int x, int y, int z, const void* in) {
  const Image& image = From(handle).image;
  const int bytes = image.format.x / 8;
  Texel texel = Read<Texel>(static_cast<const char*>(in));
  char* at = Locate(image, x, y, z);
  for (int channel = 0; at != nullptr && channel < image.Channels(); ++channel, at += bytes) {
    if (bytes == 2 && image.format.f == hipChannelFormatKindFloat) {
      texel.bits[channel] = ToHalf(texel.values[channel]);
    }
    std::memcpy(at, &texel.bits[channel], bytes);
  }
}

int rules_hip_cpu_image_channel_type(const void* image) {
  constexpr int kSigned8 = 8, kUnsigned8 = 11, kHalf = 14;
  const hipChannelFormatDesc& format = From(image).image.format;
  if (format.f == hipChannelFormatKindFloat) return kHalf + format.x / 32;
  return (format.f == hipChannelFormatKindSigned ? kSigned8 : kUnsigned8) + format.x / 16;
}

int rules_hip_cpu_image_extent(const void* image, int axis) { return From(image).image.extent[axis]; }

int rules_hip_cpu_image_channel_order(const void* image) {
  constexpr int kR = 1, kRg = 3, kRgba = 8;
  const int channels = From(image).image.Channels();
  return channels == 1 ? kR : channels == 2 ? kRg : kRgba;
}
