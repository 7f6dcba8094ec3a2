// The integer intrinsics that HIP lacks, or declares with another type.
#ifndef RULES_HIP_DEVICE_INTEGER_H_
#define RULES_HIP_DEVICE_INTEGER_H_

#include <rules_hip/attributes.h>
#include <rules_hip/device/hip_runtime.h>

// The sign of a result decides how the expression around it divides and compares.
RULES_HIP_DEVICE int __popc(unsigned x) RULES_HIP_OVERRIDE { return __builtin_popcount(x); }
RULES_HIP_DEVICE int __popcll(unsigned long long x) RULES_HIP_OVERRIDE { return __builtin_popcountll(x); }
RULES_HIP_DEVICE unsigned __umul24(unsigned a, unsigned b) RULES_HIP_OVERRIDE {
  return (a & 0xffffff) * (b & 0xffffff);
}

// HIP's subtracts signed numbers, and the GPU's compiler takes that never to overflow.
RULES_HIP_DEVICE unsigned __sad(int a, int b, unsigned c) RULES_HIP_OVERRIDE {
  return static_cast<unsigned>(a > b ? a : b) - static_cast<unsigned>(a > b ? b : a) + c;
}

// CUDA has one form of each. HIP's pair of them is ambiguous for any other type, such as uint64_t.
template <typename T, rules_hip::If<std::is_integral<T>::value> = 0>
RULES_HIP_DEVICE int __ffs(T x) {
  return __builtin_ffs(static_cast<int>(x));
}
template <typename T, rules_hip::If<std::is_integral<T>::value> = 0>
RULES_HIP_DEVICE int __ffsll(T x) {
  return __builtin_ffsll(static_cast<long long>(x));
}

// The position of the offset-th set bit, counted upwards or downwards from `base`.
RULES_HIP_DEVICE unsigned __fns(unsigned mask, unsigned base, int offset) RULES_HIP_OVERRIDE {
  if (offset == 0) return mask >> base & 1 ? base : ~0u;
  const int step = offset > 0 ? 1 : -1;
  for (unsigned bit = base; bit < 32; bit += step) {
    if (mask >> bit & 1 && (offset -= step) == 0) return bit;
  }
  return ~0u;
}

RULES_HIP_SHIM RULES_HIP_HOST_DEVICE unsigned short __nv_bswap16(unsigned short x) {
  return __builtin_bswap16(x);
}
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE unsigned long long __nv_bswap64(unsigned long long x) {
  return __builtin_bswap64(x);
}

#endif  // RULES_HIP_DEVICE_INTEGER_H_
