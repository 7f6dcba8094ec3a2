// The bits of the two 8-bit floating-point formats.
#ifndef RULES_HIP_HALF_FP8_FORMATS_H_
#define RULES_HIP_HALF_FP8_FORMATS_H_

#include <rules_hip/attributes.h>

typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;

namespace rules_hip {
namespace fp8 {

constexpr unsigned kSign = 0x80, kNan = 0x7f;

struct Format {
  RULES_HIP_HOST_DEVICE explicit constexpr Format(__nv_fp8_interpretation_t name)
      : fraction_bits(name == __NV_E4M3 ? 3 : 2),
        lowest_exponent(name == __NV_E4M3 ? -6 : -14),
        largest(name == __NV_E4M3 ? 0x7e : 0x7b) {}

  int fraction_bits, lowest_exponent;
  // The largest finite value. The next code is infinity in E5M2, and NaN in E4M3, which has no infinity.
  unsigned largest;
};

// Rounds to nearest. `x` is exact, or was rounded to odd.
RULES_HIP_HOST_DEVICE unsigned encode(float x, __nv_saturation_t saturation, __nv_fp8_interpretation_t name) {
  if (x != x) return kNan;
  const Format format(name);
  const unsigned bits = bit_cast<unsigned>(x), overflow = format.largest + (saturation == __NV_NOSAT);
  const int own_exponent = static_cast<int>(bits >> 23 & 0xff) - 127;
  const int exponent = own_exponent < format.lowest_exponent ? format.lowest_exponent : own_exponent;
  unsigned code = overflow;
  if (exponent < 16) {
    // This counts the leading one too, so a carry or a subnormal number needs no case of its own.
    const unsigned steps =
        __builtin_rintf(__builtin_ldexpf(__builtin_fabsf(x), format.fraction_bits - exponent));
    code = ((exponent - format.lowest_exponent) << format.fraction_bits) + steps;
  }
  return (bits >> 24 & kSign) | (code < overflow ? code : overflow);
}

RULES_HIP_HOST_DEVICE float decode(unsigned bits, __nv_fp8_interpretation_t name) {
  const Format format(name);
  const unsigned code = bits & (kSign - 1), field = code >> format.fraction_bits,
                 scale = field == 0 ? 0 : field - 1;
  float size = __builtin_ldexpf(code - (scale << format.fraction_bits),
                                static_cast<int>(scale) + format.lowest_exponent - format.fraction_bits);
  if (code > format.largest)
    size = code == format.largest + 1 && code != kNan ? __builtin_inff() : __builtin_nanf("");
  return bits & kSign ? -size : size;
}

}  // namespace fp8
}  // namespace rules_hip

#endif  // RULES_HIP_HALF_FP8_FORMATS_H_
