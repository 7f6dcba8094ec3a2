// CUDA's 8-bit floating-point types, converted in software. HIP's are another format on gfx942, and its types
// for CUDA's format cannot be used in device code there.
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__

#include <cuda_bf16.h>

#ifdef __cplusplus
#define __CUDA_FP8_TYPES_EXIST__

#include <rules_hip/half/fp8_formats.h>
#include <rules_hip/round.h>

namespace rules_hip {
namespace fp8 {

RULES_HIP_HOST_DEVICE float widen(__half x) { return __half2float(x); }
RULES_HIP_HOST_DEVICE float widen(__nv_bfloat16 x) { return __bfloat162float(x); }
template <typename T, If<std::is_arithmetic<T>::value> = 0>
RULES_HIP_HOST_DEVICE float widen(T x) {
  return to_odd_float(x);
}

template <typename Pair>
RULES_HIP_HOST_DEVICE unsigned encode_pair(const Pair& pair, __nv_saturation_t saturation,
                                           __nv_fp8_interpretation_t format) {
  return encode(widen(pair.x), saturation, format) | encode(widen(pair.y), saturation, format) << 8;
}

template <__nv_fp8_interpretation_t kFormat>
struct One {
  One() = default;
  template <typename T, typename = decltype(widen(T())), If<!std::is_base_of<One, T>::value> = 0>
  RULES_HIP_HOST_DEVICE explicit One(T x) : __x(encode(widen(x), __NV_SATFINITE, kFormat)) {}

  RULES_HIP_HOST_DEVICE explicit operator float() const { return decode(__x, kFormat); }
  RULES_HIP_HOST_DEVICE explicit operator double() const { return decode(__x, kFormat); }
  RULES_HIP_HOST_DEVICE explicit operator __half() const { return __float2half(decode(__x, kFormat)); }
  RULES_HIP_HOST_DEVICE explicit operator __nv_bfloat16() const {
    return __float2bfloat16(decode(__x, kFormat));
  }
  RULES_HIP_HOST_DEVICE explicit operator bool() const { return (__x & (kSign - 1)) != 0; }
  template <typename Int, If<std::is_integral<Int>::value> = 0>
  RULES_HIP_HOST_DEVICE explicit operator Int() const {
    return to_integer<Int>(Round::kTowardZero, decode(__x, kFormat));
  }

  __nv_fp8_storage_t __x;
};

template <__nv_fp8_interpretation_t kFormat>
struct Two {
  Two() = default;
  template <typename Pair, typename = decltype(Pair::y)>
  RULES_HIP_HOST_DEVICE explicit Two(const Pair& pair) : __x(encode_pair(pair, __NV_SATFINITE, kFormat)) {}

  RULES_HIP_HOST_DEVICE explicit operator float2() const {
    return make_float2(decode(__x, kFormat), decode(__x >> 8, kFormat));
  }
  RULES_HIP_HOST_DEVICE explicit operator __half2() const {
    return __floats2half2_rn(decode(__x, kFormat), decode(__x >> 8, kFormat));
  }

  __nv_fp8x2_storage_t __x;
};

template <__nv_fp8_interpretation_t kFormat>
struct Four {
  Four() = default;
  template <typename Pair>
  RULES_HIP_HOST_DEVICE explicit Four(const Pair& low, const Pair& high)
      : __x(encode_pair(low, __NV_SATFINITE, kFormat) | encode_pair(high, __NV_SATFINITE, kFormat) << 16) {}
  RULES_HIP_HOST_DEVICE explicit Four(const float4& v) : Four(float2{v.x, v.y}, float2{v.z, v.w}) {}
  RULES_HIP_HOST_DEVICE explicit Four(const double4& v) : Four(double2{v.x, v.y}, double2{v.z, v.w}) {}

  RULES_HIP_HOST_DEVICE explicit operator float4() const {
    return make_float4(decode(__x, kFormat), decode(__x >> 8, kFormat), decode(__x >> 16, kFormat),
                       decode(__x >> 24, kFormat));
  }

  __nv_fp8x4_storage_t __x;
};

}  // namespace fp8
}  // namespace rules_hip

typedef rules_hip::fp8::One<__NV_E4M3> __nv_fp8_e4m3;
typedef rules_hip::fp8::One<__NV_E5M2> __nv_fp8_e5m2;
typedef rules_hip::fp8::Two<__NV_E4M3> __nv_fp8x2_e4m3;
typedef rules_hip::fp8::Two<__NV_E5M2> __nv_fp8x2_e5m2;
typedef rules_hip::fp8::Four<__NV_E4M3> __nv_fp8x4_e4m3;
typedef rules_hip::fp8::Four<__NV_E5M2> __nv_fp8x4_e5m2;

// Defines the conversions from one value and from a pair. They come as `Raw` and `RawPair`, and mean `T` and
// `Pair`.
#define RULES_HIP_TO_FP8(name, Raw, T, RawPair, Pair)                                                    \
  RULES_HIP_HOST_DEVICE __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(Raw x, __nv_saturation_t saturation, \
                                                                    __nv_fp8_interpretation_t format) {  \
    return rules_hip::fp8::encode(rules_hip::fp8::widen(T(x)), saturation, format);                      \
  }                                                                                                      \
  RULES_HIP_HOST_DEVICE __nv_fp8x2_storage_t __nv_cvt_##name##2_to_fp8x2(                                \
      RawPair pair, __nv_saturation_t saturation, __nv_fp8_interpretation_t format) {                    \
    return rules_hip::fp8::encode_pair(Pair(pair), saturation, format);                                  \
  }
RULES_HIP_TO_FP8(float, float, float, float2, float2)
RULES_HIP_TO_FP8(double, double, double, double2, double2)
RULES_HIP_TO_FP8(halfraw, __half_raw, __half, __half2_raw, __half2)
RULES_HIP_TO_FP8(bfloat16raw, __nv_bfloat16_raw, __nv_bfloat16, __nv_bfloat162_raw, __nv_bfloat162)
#undef RULES_HIP_TO_FP8

RULES_HIP_HOST_DEVICE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x,
                                                         __nv_fp8_interpretation_t format) {
  return __float2half(rules_hip::fp8::decode(x, format));
}

RULES_HIP_HOST_DEVICE __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t x,
                                                             __nv_fp8_interpretation_t format) {
  return __floats2half2_rn(rules_hip::fp8::decode(x, format), rules_hip::fp8::decode(x >> 8, format));
}

#endif  // __cplusplus
#endif  // __CUDA_FP8_H__
