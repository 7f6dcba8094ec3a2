// Conversions for half and bfloat16, which not every host compiler has types for.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_NARROW_FLOAT_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_NARROW_FLOAT_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

namespace rules_hip::cpu {

inline float FloatFromBits(uint32_t bits) {
  float value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

inline float Bfloat16ToFloat(uint16_t bits) { return FloatFromBits(uint32_t{bits} << 16); }

inline float HalfToFloat(uint16_t bits) {
  const uint32_t moved = (bits & 0x8000u) << 16 | (bits & 0x7fffu) << 13;
  const bool is_finite = (bits & 0x7c00) != 0x7c00;
  // The product corrects the exponent's bias, and normalises a subnormal half.
  return is_finite ? FloatFromBits(moved) * 0x1p112f : FloatFromBits(moved | 0x7f800000);
}

// Rounds to a 16-bit format with one sign bit and `fraction_bits` bits of fraction.
inline uint16_t Narrow(double value, int fraction_bits) {
  const int bias = (1 << (14 - fraction_bits)) - 1;
  const int infinity = (2 * bias + 1) << fraction_bits;
  const int sign = std::signbit(value) ? 0x8000 : 0;
  if (std::isnan(value)) return sign | infinity | 1 << (fraction_bits - 1);
  if (std::isinf(value)) return sign | infinity;
  const int exponent = value == 0 ? 1 - bias : std::max(std::ilogb(value), 1 - bias);
  // The leading 1 of a normal number, or a carry out of the rounding, adds itself to the exponent's field.
  const int significand = static_cast<int>(std::rint(std::ldexp(std::fabs(value), fraction_bits - exponent)));
  return sign | std::min(((exponent + bias - 1) << fraction_bits) + significand, infinity);
}

inline uint16_t ToHalf(double value) { return Narrow(value, 10); }

inline uint16_t ToBfloat16(double value) { return Narrow(value, 7); }

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_NARROW_FLOAT_H_
