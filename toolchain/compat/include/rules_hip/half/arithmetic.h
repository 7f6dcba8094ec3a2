// A part of functions.h: arithmetic, math and atomics.

namespace rules_hip {

// Clamps to [0, 1]. Unlike HIP's, it turns a NaN into 0.
RULES_HIP_HOST_DEVICE RULES_HIP_HALF saturate(RULES_HIP_HALF value) {
  const float x = RULES_HIP_TO_FLOAT(value);
  return RULES_HIP_FROM_FLOAT(x > 0 ? (x < 1 ? x : 1) : 0);
}

RULES_HIP_DEVICE RULES_HIP_HALF relu(RULES_HIP_HALF value) {
  return RULES_HIP_TO_FLOAT(value) <= 0 ? RULES_HIP_FROM_FLOAT(0) : value;
}

}  // namespace rules_hip

// A float has over twice the bits, so rounding its result again is rounding once.
#define RULES_HIP_ARITHMETIC(name, op)                                                                     \
  RULES_HIP_SHIM RULES_HIP_HOST_DEVICE RULES_HIP_HALF name##_rn(RULES_HIP_HALF a, RULES_HIP_HALF b) {      \
    RULES_HIP_UNFUSED return RULES_HIP_FROM_FLOAT(RULES_HIP_TO_FLOAT(a) op RULES_HIP_TO_FLOAT(b));         \
  }                                                                                                        \
  RULES_HIP_SHIM RULES_HIP_HOST_DEVICE RULES_HIP_PAIR name##2_rn(RULES_HIP_PAIR a, RULES_HIP_PAIR b) {     \
    return RULES_HIP_PAIR(name##_rn(a.x, b.x), name##_rn(a.y, b.y));                                       \
  }                                                                                                        \
  RULES_HIP_HOST_DEVICE RULES_HIP_HALF name##_sat(RULES_HIP_HALF a, RULES_HIP_HALF b) RULES_HIP_OVERRIDE { \
    return rules_hip::saturate(name##_rn(a, b));                                                           \
  }                                                                                                        \
  RULES_HIP_HOST_DEVICE RULES_HIP_PAIR name##2_sat(RULES_HIP_PAIR a, RULES_HIP_PAIR b)RULES_HIP_OVERRIDE { \
    return RULES_HIP_PAIR(name##_sat(a.x, b.x), name##_sat(a.y, b.y));                                     \
  }
RULES_HIP_ARITHMETIC(__hadd, +)
RULES_HIP_ARITHMETIC(__hsub, -)
RULES_HIP_ARITHMETIC(__hmul, *)
#undef RULES_HIP_ARITHMETIC

RULES_HIP_DEVICE RULES_HIP_HALF __hfma_sat(RULES_HIP_HALF a, RULES_HIP_HALF b,
                                           RULES_HIP_HALF c) RULES_HIP_OVERRIDE {
  return rules_hip::saturate(__hfma(a, b, c));
}
RULES_HIP_DEVICE RULES_HIP_PAIR __hfma2_sat(RULES_HIP_PAIR a, RULES_HIP_PAIR b,
                                            RULES_HIP_PAIR c) RULES_HIP_OVERRIDE {
  return RULES_HIP_PAIR(__hfma_sat(a.x, b.x, c.x), __hfma_sat(a.y, b.y, c.y));
}
RULES_HIP_SHIM RULES_HIP_DEVICE RULES_HIP_HALF __hfma_relu(RULES_HIP_HALF a, RULES_HIP_HALF b,
                                                           RULES_HIP_HALF c) {
  return rules_hip::relu(__hfma(a, b, c));
}
RULES_HIP_SHIM RULES_HIP_DEVICE RULES_HIP_PAIR __hfma2_relu(RULES_HIP_PAIR a, RULES_HIP_PAIR b,
                                                            RULES_HIP_PAIR c) {
  return RULES_HIP_PAIR(__hfma_relu(a.x, b.x, c.x), __hfma_relu(a.y, b.y, c.y));
}

// Multiplies and adds complex numbers.
RULES_HIP_SHIM RULES_HIP_DEVICE RULES_HIP_PAIR __hcmadd(RULES_HIP_PAIR a, RULES_HIP_PAIR b,
                                                        RULES_HIP_PAIR c) {
  return RULES_HIP_PAIR(__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),
                        __hfma(a.y, b.x, __hfma(a.x, b.y, c.y)));
}

RULES_HIP_SHIM RULES_HIP_DEVICE RULES_HIP_HALF htanh(RULES_HIP_HALF a) {
  return RULES_HIP_FROM_FLOAT(tanhf(RULES_HIP_TO_FLOAT(a)));
}
RULES_HIP_SHIM RULES_HIP_DEVICE RULES_HIP_PAIR h2tanh(RULES_HIP_PAIR a) {
  return RULES_HIP_PAIR(htanh<0>(a.x), htanh<0>(a.y));
}
RULES_HIP_SHIM RULES_HIP_DEVICE RULES_HIP_HALF htanh_approx(RULES_HIP_HALF a) { return htanh<0>(a); }
RULES_HIP_SHIM RULES_HIP_DEVICE RULES_HIP_PAIR h2tanh_approx(RULES_HIP_PAIR a) { return h2tanh<0>(a); }

RULES_HIP_SHIM RULES_HIP_DEVICE RULES_HIP_HALF atomicAdd(RULES_HIP_HALF* address, RULES_HIP_HALF value) {
  return rules_hip::atomic_update(address, [=](RULES_HIP_HALF old) { return __hadd(old, value); });
}
RULES_HIP_SHIM RULES_HIP_DEVICE RULES_HIP_PAIR atomicAdd(RULES_HIP_PAIR* address, RULES_HIP_PAIR value) {
  return rules_hip::atomic_update(address, [=](RULES_HIP_PAIR old) { return __hadd2(old, value); });
}

// HIP's for half are plain loads, which may return a stale value.
RULES_HIP_DEVICE RULES_HIP_HALF __ldcg(const RULES_HIP_HALF* address) RULES_HIP_OVERRIDE {
  return __ldcv(address);
}
RULES_HIP_DEVICE RULES_HIP_PAIR __ldcg(const RULES_HIP_PAIR* address) RULES_HIP_OVERRIDE {
  return __ldcv(address);
}
