// A part of functions.h: bits, pairs and rounding to nearest. A host compiler sees this part too.

RULES_HIP_SHIM RULES_HIP_HOST_DEVICE RULES_HIP_HALF RULES_HIP_NAME(__ushort_as_, )(unsigned short bits) {
  return rules_hip::bit_cast<RULES_HIP_HALF>(bits);
}
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE RULES_HIP_HALF RULES_HIP_NAME(__short_as_, )(short bits) {
  return rules_hip::bit_cast<RULES_HIP_HALF>(bits);
}
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE unsigned short RULES_HIP_NAME(__, _as_ushort)(RULES_HIP_HALF value) {
  return rules_hip::bit_cast<unsigned short>(value);
}
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE short RULES_HIP_NAME(__, _as_short)(RULES_HIP_HALF value) {
  return rules_hip::bit_cast<short>(value);
}

RULES_HIP_SHIM RULES_HIP_HOST_DEVICE RULES_HIP_HALF RULES_HIP_NAME(__float2, _rn)(float value) {
  return RULES_HIP_FROM_FLOAT(value);
}
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE RULES_HIP_HALF RULES_HIP_NAME(__double2, )(double value) {
  return RULES_HIP_FROM_FLOAT(rules_hip::to_odd_float(value));
}

RULES_HIP_SHIM RULES_HIP_HOST_DEVICE RULES_HIP_PAIR RULES_HIP_NAME(make_, 2)(RULES_HIP_HALF low,
                                                                             RULES_HIP_HALF high) {
  return RULES_HIP_PAIR(low, high);
}
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE RULES_HIP_PAIR RULES_HIP_NAME(__halves2, 2)(RULES_HIP_HALF low,
                                                                                 RULES_HIP_HALF high) {
  return RULES_HIP_PAIR(low, high);
}
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE RULES_HIP_PAIR RULES_HIP_NAME(__floats2, 2_rn)(float low, float high) {
  return RULES_HIP_PAIR(RULES_HIP_FROM_FLOAT(low), RULES_HIP_FROM_FLOAT(high));
}
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE RULES_HIP_PAIR RULES_HIP_NAME(__float22, 2_rn)(float2 pair) {
  return RULES_HIP_PAIR(RULES_HIP_FROM_FLOAT(pair.x), RULES_HIP_FROM_FLOAT(pair.y));
}
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE RULES_HIP_PAIR RULES_HIP_NAME(__float2, 2_rn)(float both) {
  return RULES_HIP_PAIR(RULES_HIP_FROM_FLOAT(both), RULES_HIP_FROM_FLOAT(both));
}

RULES_HIP_SHIM RULES_HIP_HOST_DEVICE RULES_HIP_HALF RULES_HIP_NAME(__low2, )(RULES_HIP_PAIR pair) {
  return pair.x;
}
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE RULES_HIP_HALF RULES_HIP_NAME(__high2, )(RULES_HIP_PAIR pair) {
  return pair.y;
}
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE float __low2float(RULES_HIP_PAIR pair) {
  return RULES_HIP_TO_FLOAT(pair.x);
}
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE float __high2float(RULES_HIP_PAIR pair) {
  return RULES_HIP_TO_FLOAT(pair.y);
}
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE float2 RULES_HIP_NAME(__, 22float2)(RULES_HIP_PAIR pair) {
  return make_float2(RULES_HIP_TO_FLOAT(pair.x), RULES_HIP_TO_FLOAT(pair.y));
}
