// The surface functions. CUDA's move a texel's bytes, and have a mode for what lies outside the surface.
// HIP's convert each channel by its format, never mind the boundary, and take a layer for the level of a
// mipmap.
#ifndef RULES_HIP_DEVICE_SURFACES_H_
#define RULES_HIP_DEVICE_SURFACES_H_

#include <rules_hip/attributes.h>
#include <rules_hip/device/hip_runtime.h>

namespace rules_hip {
namespace surfaces {

using textures::Descriptor;
using textures::Float4;
using textures::Int2;
using textures::Int4;

// A texel's format. The image instructions move four words, whatever it is.
class Format {
 public:
  // The first two are HSA's. A value that is not one whole texel cannot be moved.
  RULES_HIP_DEVICE Format(int channel_type, int channel_order, unsigned size) : type_(channel_type) {
    constexpr int kR = 1, kRg = 3, kRgba = 8;
    channels_ = channel_order == kR ? 1 : channel_order == kRg ? 2 : channel_order == kRgba ? 4 : 0;
    bits_ = type_ == kFloat                       ? 32
            : type_ == kHalf || type_ == kUnorm16 ? 16
            : type_ == kUnorm8                    ? 8
            : type_ >= kSigned8                   ? 8 << (type_ - kSigned8) % 3
                                                  : 0;
    if (channels_ * bits_ != 8 * size) __builtin_trap();
  }

  template <typename Value>
  RULES_HIP_DEVICE Value pack(Float4 words) const {
    Value value;
    unsigned long long narrow = 0;
    for (unsigned i = 0; i < 4 && i < sizeof value; ++i) {
      if (bits_ < 32 && i < channels_) narrow |= (to_bits(words[i]) & mask()) << i * bits_;
    }
    if (sizeof value == 16 || (sizeof value >= 4 && bits_ == 32)) {
      __builtin_memcpy(&value, &words, sizeof value);
    } else {
      __builtin_memcpy(&value, &narrow, sizeof value < 8 ? sizeof value : 8);
    }
    return value;
  }

  template <typename Value>
  RULES_HIP_DEVICE Float4 unpack(const Value& value) const {
    Float4 words = 0;
    __builtin_memcpy(&words, &value, sizeof value);
    if (sizeof value == 16 || bits_ == 32) return words;
    const auto narrow = bit_cast<unsigned long long>(textures::Float2(words.xy));
    for (unsigned i = 0; i < 4; ++i) words[i] = to_word(narrow >> i * bits_ & mask());
    return words;
  }

 private:
  enum { kUnorm8 = 2, kUnorm16 = 3, kSigned8 = 8, kUnsigned8 = 11, kHalf = 14, kFloat = 15 };

  RULES_HIP_DEVICE unsigned long long mask() const { return (1ull << bits_) - 1; }

  RULES_HIP_DEVICE unsigned to_bits(float word) const {
    if (type_ == kHalf) return bit_cast<unsigned short>(static_cast<_Float16>(word));
    return type_ < kSigned8 ? static_cast<unsigned>(word * unsigned(mask()) + 0.5f)
                            : bit_cast<unsigned>(word);
  }

  RULES_HIP_DEVICE float to_word(unsigned bits) const {
    if (type_ == kHalf) return bit_cast<_Float16>(static_cast<unsigned short>(bits));
    if (type_ < kSigned8) return bits / float(unsigned(mask()));
    const int spare = type_ < kUnsigned8 ? 32 - bits_ : 0;
    return bit_cast<float>(static_cast<int>(bits << spare) >> spare);
  }

  int type_;
  unsigned channels_, bits_;
};

// From a place whose x counts bytes to a texel's. Outside a surface, the GPU itself reads zero and drops a
// write.
RULES_HIP_DEVICE Int4 locate(Int4 at, int size, Int4 extent, cudaSurfaceBoundaryMode mode) {
  if (at.x % size != 0) __builtin_trap();
  at.x /= size;
  if (mode == cudaBoundaryModeZero) return at;
  for (int axis = 0; axis < 3; ++axis) {
    if (mode == cudaBoundaryModeTrap && unsigned(at[axis]) >= unsigned(extent[axis])) __builtin_trap();
    at[axis] = at[axis] < 0 ? 0 : at[axis] < extent[axis] ? at[axis] : extent[axis] - 1;
  }
  return at;
}

// HIP's headers declare none of these.
#define RULES_HIP_EXTENT(name) __device__ int name(Descriptor) asm("__ockl_image_" #name)
RULES_HIP_EXTENT(width_1D);
RULES_HIP_EXTENT(width_1Da);
RULES_HIP_EXTENT(width_2D);
RULES_HIP_EXTENT(width_2Da);
RULES_HIP_EXTENT(width_3D);
RULES_HIP_EXTENT(width_CM);
RULES_HIP_EXTENT(height_2D);
RULES_HIP_EXTENT(height_2Da);
RULES_HIP_EXTENT(height_3D);
RULES_HIP_EXTENT(depth_3D);
RULES_HIP_EXTENT(array_size_1Da);
RULES_HIP_EXTENT(array_size_2Da);
#undef RULES_HIP_EXTENT

}  // namespace surfaces
}  // namespace rules_hip

#define surf1Dread __rules_hip_surf1Dread
#define surf1Dwrite __rules_hip_surf1Dwrite
#define surf2Dread __rules_hip_surf2Dread
#define surf2Dwrite __rules_hip_surf2Dwrite
#define surf3Dread __rules_hip_surf3Dread
#define surf3Dwrite __rules_hip_surf3Dwrite
#define surf1DLayeredread __rules_hip_surf1DLayeredread
#define surf1DLayeredwrite __rules_hip_surf1DLayeredwrite
#define surf2DLayeredread __rules_hip_surf2DLayeredread
#define surf2DLayeredwrite __rules_hip_surf2DLayeredwrite
#define surfCubemapread __rules_hip_surfCubemapread
#define surfCubemapwrite __rules_hip_surfCubemapwrite

// `place` and `extent` have three axes each, and `index` is how the device library takes the texel `at`.
#define RULES_HIP_UNWRAP(...) __VA_ARGS__
#define RULES_HIP_FIND_TEXEL(shape, place, extent)                               \
  using namespace rules_hip::surfaces;                                           \
  static_assert(sizeof(Value) <= 16, "No surface has texels of this size.");     \
  const auto image = (Descriptor)surface;                                        \
  const Format format(__ockl_image_channel_data_type_##shape(image),             \
                      __ockl_image_channel_order_##shape(image), sizeof(Value)); \
  const Int4 at =                                                                \
      locate(Int4{RULES_HIP_UNWRAP place, 0}, sizeof(Value), Int4{RULES_HIP_UNWRAP extent, 1}, mode)
#define RULES_HIP_SURFACE(name, shape, parameters, arguments, place, extent, index)                          \
  template <typename Value>                                                                                  \
  RULES_HIP_DEVICE __hip_img_chk__ Value name##read(hipSurfaceObject_t surface, RULES_HIP_UNWRAP parameters, \
                                                    cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {   \
    RULES_HIP_FIND_TEXEL(shape, place, extent);                                                              \
    return format.pack<Value>(__ockl_image_load_##shape(image, RULES_HIP_UNWRAP index));                     \
  }                                                                                                          \
  template <typename Value>                                                                                  \
  RULES_HIP_DEVICE __hip_img_chk__ void name##read(Value* value, hipSurfaceObject_t surface,                 \
                                                   RULES_HIP_UNWRAP parameters,                              \
                                                   cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {    \
    *value = name##read<Value>(surface, RULES_HIP_UNWRAP arguments, mode);                                   \
  }                                                                                                          \
  template <typename Value>                                                                                  \
  RULES_HIP_DEVICE __hip_img_chk__ void name##write(Value value, hipSurfaceObject_t surface,                 \
                                                    RULES_HIP_UNWRAP parameters,                             \
                                                    cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {   \
    RULES_HIP_FIND_TEXEL(shape, place, extent);                                                              \
    __ockl_image_store_##shape(image, RULES_HIP_UNWRAP index, format.unpack(value));                         \
  }

RULES_HIP_SURFACE(surf1D, 1D, (int x), (x), (x, 0, 0), (width_1D(image), 1, 1), (at.x))
RULES_HIP_SURFACE(surf2D, 2D, (int x, int y), (x, y), (x, y, 0), (width_2D(image), height_2D(image), 1),
                  (at.xy))
RULES_HIP_SURFACE(surf3D, 3D, (int x, int y, int z), (x, y, z), (x, y, z),
                  (width_3D(image), height_3D(image), depth_3D(image)), (at))
RULES_HIP_SURFACE(surf1DLayered, 1Da, (int x, int layer), (x, layer), (x, layer, 0),
                  (width_1Da(image), array_size_1Da(image), 1), (at.xy))
RULES_HIP_SURFACE(surf2DLayered, 2Da, (int x, int y, int layer), (x, y, layer), (x, y, layer),
                  (width_2Da(image), height_2Da(image), array_size_2Da(image)), (at))
RULES_HIP_SURFACE(surfCubemap, CM, (int x, int y, int face), (x, y, face), (x, y, face),
                  (width_CM(image), width_CM(image), 6), (at.xy, at.z))

#undef RULES_HIP_SURFACE
#undef RULES_HIP_FIND_TEXEL
#undef RULES_HIP_UNWRAP

#endif  // RULES_HIP_DEVICE_SURFACES_H_
