// A part of functions.h: conversions with a rounding mode. Most of HIP's ignore the mode.

namespace rules_hip {

// Rounds a float that is exact, or was rounded to odd. The last parameter picks the type.
RULES_HIP_HOST_DEVICE RULES_HIP_HALF narrow(Round mode, float value, RULES_HIP_HALF*) {
  const RULES_HIP_HALF nearest = RULES_HIP_FROM_FLOAT(value);
  return correct(mode, nearest,
                 (value > RULES_HIP_TO_FLOAT(nearest)) - (value < RULES_HIP_TO_FLOAT(nearest)));
}

}  // namespace rules_hip

#define RULES_HIP_FROM_REAL(suffix, mode, from)                                                       \
  RULES_HIP_HOST_DEVICE RULES_HIP_HALF RULES_HIP_NAME(from, suffix)(float value) RULES_HIP_OVERRIDE { \
    return rules_hip::narrow(mode, value, static_cast<RULES_HIP_HALF*>(nullptr));                     \
  }
RULES_HIP_DIRECTED_MODES(RULES_HIP_FROM_REAL, __float2)
#undef RULES_HIP_FROM_REAL

#define RULES_HIP_INTEGER(suffix, mode, name, Int)                                                         \
  RULES_HIP_HOST_DEVICE Int RULES_HIP_NAME(__, 2##name##suffix)(RULES_HIP_HALF value) RULES_HIP_OVERRIDE { \
    return rules_hip::to_integer<Int>(mode, RULES_HIP_TO_FLOAT(value));                                    \
  }                                                                                                        \
  RULES_HIP_HOST_DEVICE RULES_HIP_HALF RULES_HIP_NAME(__##name##2, suffix)(Int value) RULES_HIP_OVERRIDE { \
    return rules_hip::narrow(mode, rules_hip::to_odd_float(value), static_cast<RULES_HIP_HALF*>(nullptr)); \
  }
RULES_HIP_ALL_MODES(RULES_HIP_INTEGER, short, short)
RULES_HIP_ALL_MODES(RULES_HIP_INTEGER, ushort, unsigned short)
RULES_HIP_ALL_MODES(RULES_HIP_INTEGER, int, int)
RULES_HIP_ALL_MODES(RULES_HIP_INTEGER, uint, unsigned)
RULES_HIP_ALL_MODES(RULES_HIP_INTEGER, ll, long long)
RULES_HIP_ALL_MODES(RULES_HIP_INTEGER, ull, unsigned long long)
#undef RULES_HIP_INTEGER

RULES_HIP_SHIM RULES_HIP_HOST_DEVICE signed char RULES_HIP_NAME(__, 2char_rz)(RULES_HIP_HALF value) {
  return rules_hip::to_integer<signed char>(rules_hip::Round::kTowardZero, RULES_HIP_TO_FLOAT(value));
}
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE unsigned char RULES_HIP_NAME(__, 2uchar_rz)(RULES_HIP_HALF value) {
  return rules_hip::to_integer<unsigned char>(rules_hip::Round::kTowardZero, RULES_HIP_TO_FLOAT(value));
}
