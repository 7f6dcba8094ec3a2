// A part of functions.h: comparisons. HIP's mistake a NaN here and there, and some on pairs the second half.

// Defines a comparison of single values and its three forms for pairs: as numbers, as a mask, and of both
// halves.
#define RULES_HIP_COMPARISON(name, holds)                                                                   \
  RULES_HIP_HOST_DEVICE bool __h##name(RULES_HIP_HALF left, RULES_HIP_HALF right) RULES_HIP_OVERRIDE {      \
    const float a = RULES_HIP_TO_FLOAT(left), b = RULES_HIP_TO_FLOAT(right);                                \
    return holds;                                                                                           \
  }                                                                                                         \
  RULES_HIP_HOST_DEVICE RULES_HIP_PAIR __h##name##2(RULES_HIP_PAIR a, RULES_HIP_PAIR b)RULES_HIP_OVERRIDE { \
    return RULES_HIP_PAIR(RULES_HIP_FROM_FLOAT(__h##name(a.x, b.x)),                                        \
                          RULES_HIP_FROM_FLOAT(__h##name(a.y, b.y)));                                       \
  }                                                                                                         \
  RULES_HIP_SHIM RULES_HIP_HOST_DEVICE unsigned __h##name##2_mask(RULES_HIP_PAIR a, RULES_HIP_PAIR b) {     \
    return 0xffffu * __h##name(a.x, b.x) | 0xffff0000u * __h##name(a.y, b.y);                               \
  }                                                                                                         \
  RULES_HIP_HOST_DEVICE bool __hb##name##2(RULES_HIP_PAIR a, RULES_HIP_PAIR b)RULES_HIP_OVERRIDE {          \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                                      \
  }

RULES_HIP_COMPARISON(eq, (a == b))
RULES_HIP_COMPARISON(ne, (a < b || b < a))
RULES_HIP_COMPARISON(lt, (a < b))
RULES_HIP_COMPARISON(le, (a <= b))
RULES_HIP_COMPARISON(gt, (a > b))
RULES_HIP_COMPARISON(ge, (a >= b))
// These hold for a NaN.
RULES_HIP_COMPARISON(equ, !(a < b || b < a))
RULES_HIP_COMPARISON(neu, !(a == b))
RULES_HIP_COMPARISON(ltu, !(a >= b))
RULES_HIP_COMPARISON(leu, !(a > b))
RULES_HIP_COMPARISON(gtu, !(a <= b))
RULES_HIP_COMPARISON(geu, !(a < b))
#undef RULES_HIP_COMPARISON

#if !defined(__HIP_NO_HALF_OPERATORS__) && !defined(__CUDA_NO_HALF2_OPERATORS__)
RULES_HIP_HOST_DEVICE bool operator!=(const RULES_HIP_PAIR& a, const RULES_HIP_PAIR& b) RULES_HIP_OVERRIDE {
  return __hbneu2(a, b);
}
RULES_HIP_HOST_DEVICE bool operator<(const RULES_HIP_PAIR& a, const RULES_HIP_PAIR& b) RULES_HIP_OVERRIDE {
  return __hblt2(a, b);
}
RULES_HIP_HOST_DEVICE bool operator<=(const RULES_HIP_PAIR& a, const RULES_HIP_PAIR& b) RULES_HIP_OVERRIDE {
  return __hble2(a, b);
}
RULES_HIP_HOST_DEVICE bool operator>(const RULES_HIP_PAIR& a, const RULES_HIP_PAIR& b) RULES_HIP_OVERRIDE {
  return __hbgt2(a, b);
}
RULES_HIP_HOST_DEVICE bool operator>=(const RULES_HIP_PAIR& a, const RULES_HIP_PAIR& b) RULES_HIP_OVERRIDE {
  return __hbge2(a, b);
}
#endif

RULES_HIP_HOST_DEVICE bool __hisnan(RULES_HIP_HALF a) RULES_HIP_OVERRIDE { return __hneu(a, a); }
RULES_HIP_HOST_DEVICE RULES_HIP_PAIR __hisnan2(RULES_HIP_PAIR a) RULES_HIP_OVERRIDE { return __hneu2(a, a); }
RULES_HIP_HOST_DEVICE int __hisinf(RULES_HIP_HALF a) RULES_HIP_OVERRIDE {
  return __builtin_isinf_sign(RULES_HIP_TO_FLOAT(a));
}

// The plain forms pass over a NaN, and the _nan forms return it. Of two zeros, the negative one is the less.
#define RULES_HIP_EXTREME(name, op, join)                                                                  \
  RULES_HIP_HOST_DEVICE RULES_HIP_HALF name(RULES_HIP_HALF a, RULES_HIP_HALF b) RULES_HIP_OVERRIDE {       \
    if (__heq(a, b))                                                                                       \
      return RULES_HIP_NAME(                                                                               \
          __ushort_as_, )(RULES_HIP_NAME(__, _as_ushort)(a) join RULES_HIP_NAME(__, _as_ushort)(b));       \
    return __hisnan(b) || RULES_HIP_TO_FLOAT(a) op RULES_HIP_TO_FLOAT(b) ? a : b;                          \
  }                                                                                                        \
  RULES_HIP_HOST_DEVICE RULES_HIP_HALF name##_nan(RULES_HIP_HALF a, RULES_HIP_HALF b) RULES_HIP_OVERRIDE { \
    return __hisnan(a) ? a : __hisnan(b) ? b : name(a, b);                                                 \
  }                                                                                                        \
  RULES_HIP_HOST_DEVICE RULES_HIP_PAIR name##2(RULES_HIP_PAIR a, RULES_HIP_PAIR b)RULES_HIP_OVERRIDE {     \
    return RULES_HIP_PAIR(name(a.x, b.x), name(a.y, b.y));                                                 \
  }                                                                                                        \
  RULES_HIP_HOST_DEVICE RULES_HIP_PAIR name##2_nan(RULES_HIP_PAIR a, RULES_HIP_PAIR b)RULES_HIP_OVERRIDE { \
    return RULES_HIP_PAIR(name##_nan(a.x, b.x), name##_nan(a.y, b.y));                                     \
  }
RULES_HIP_EXTREME(__hmin, <, |)
RULES_HIP_EXTREME(__hmax, >, &)
#undef RULES_HIP_EXTREME
