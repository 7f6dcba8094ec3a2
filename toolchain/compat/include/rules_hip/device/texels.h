// Lets HIP's texture and surface functions read and write CUDA's vector types. This comes before them, since
// they would not find these overloads later.
#ifndef RULES_HIP_DEVICE_TEXELS_H_
#define RULES_HIP_DEVICE_TEXELS_H_

#include <cuda_runtime_api.h>

template <typename T>
struct __hip_is_tex_surf_channel_type;
template <typename T, hipTextureReadMode kMode, typename Enable>
struct __hip_tex_ret;

namespace rules_hip {

// The image instructions move four words, whatever the format.
template <typename T>
struct Texel {};

template <typename T>
RULES_HIP_DEVICE T from_word(int word) {
  return static_cast<T>(word);
}
template <>
RULES_HIP_DEVICE float from_word<float>(int word) {
  return bit_cast<float>(word);
}
template <typename T>
RULES_HIP_DEVICE int to_word(T component) {
  return static_cast<int>(component);
}
RULES_HIP_DEVICE int to_word(float component) { return bit_cast<int>(component); }

}  // namespace rules_hip

template <typename T, typename Words, unsigned kSize = rules_hip::Texel<T>::kSize>
RULES_HIP_DEVICE T __hipMapFrom(const Words& words) {
  const int4 from = rules_hip::bit_cast<int4>(words);
  T texel;
  for (unsigned i = 0; i < kSize; ++i) texel[i] = rules_hip::from_word<decltype(texel.x)>(from[i]);
  return texel;
}

template <typename Words, typename T, unsigned kSize = rules_hip::Texel<T>::kSize>
RULES_HIP_DEVICE Words __hipMapTo(const T& texel) {
  int4 to = {};
  for (unsigned i = 0; i < kSize; ++i) to[i] = rules_hip::to_word(texel[i]);
  Words words;
  __builtin_memcpy(&words, &to, sizeof words);
  return words;
}

#define RULES_HIP_TEXEL(name, size)         \
  template <>                               \
  struct rules_hip::Texel<name##size> {     \
    static constexpr unsigned kSize = size; \
  };                                        \
  template <>                               \
  struct __hip_is_tex_surf_channel_type<name##size> : std::true_type {};
#define RULES_HIP_NORMALIZED(name, size)                               \
  RULES_HIP_TEXEL(name, size)                                          \
  template <>                                                          \
  struct __hip_tex_ret<name##size, hipReadModeNormalizedFloat, bool> { \
    using type = float##size;                                          \
  };
#define RULES_HIP_TEXELS(define, name) define(name, 1) define(name, 2) define(name, 4)
RULES_HIP_TEXELS(RULES_HIP_NORMALIZED, char)
RULES_HIP_TEXELS(RULES_HIP_NORMALIZED, uchar)
RULES_HIP_TEXELS(RULES_HIP_NORMALIZED, short)
RULES_HIP_TEXELS(RULES_HIP_NORMALIZED, ushort)
RULES_HIP_TEXELS(RULES_HIP_TEXEL, int)
RULES_HIP_TEXELS(RULES_HIP_TEXEL, uint)
RULES_HIP_TEXELS(RULES_HIP_TEXEL, float)
#undef RULES_HIP_TEXELS
#undef RULES_HIP_NORMALIZED
#undef RULES_HIP_TEXEL

#endif  // RULES_HIP_DEVICE_TEXELS_H_
