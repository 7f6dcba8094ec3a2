// Conversions from float and double to integers. HIP's are plain casts, undefined for a value out of range.
#ifndef RULES_HIP_DEVICE_CONVERSIONS_H_
#define RULES_HIP_DEVICE_CONVERSIONS_H_

#include <rules_hip/round.h>

#define RULES_HIP_TO_INTEGER(suffix, mode, name, Int)                         \
  RULES_HIP_DEVICE Int __float2##name##suffix(float x) RULES_HIP_OVERRIDE {   \
    return rules_hip::to_integer<Int>(mode, x);                               \
  }                                                                           \
  RULES_HIP_DEVICE Int __double2##name##suffix(double x) RULES_HIP_OVERRIDE { \
    return rules_hip::to_integer<Int>(mode, x);                               \
  }
RULES_HIP_ALL_MODES(RULES_HIP_TO_INTEGER, int, int)
RULES_HIP_ALL_MODES(RULES_HIP_TO_INTEGER, uint, unsigned)
RULES_HIP_ALL_MODES(RULES_HIP_TO_INTEGER, ll, long long)
RULES_HIP_ALL_MODES(RULES_HIP_TO_INTEGER, ull, unsigned long long)
#undef RULES_HIP_TO_INTEGER

#endif  // RULES_HIP_DEVICE_CONVERSIONS_H_
