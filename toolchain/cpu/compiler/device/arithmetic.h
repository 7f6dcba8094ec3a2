// Instructions that work on one lane's values. Where the hardware approximates, these round correctly.
#ifndef RULES_HIP_TOOLCHAIN_CPU_DEVICE_ARITHMETIC_H_
#define RULES_HIP_TOOLCHAIN_CPU_DEVICE_ARITHMETIC_H_

#include "toolchain/cpu/compiler/device/primitives.h"

namespace rules_hip::cpu {

using half = _Float16;
using half2 = half __attribute__((ext_vector_type(2)));
using short2 = int16_t __attribute__((ext_vector_type(2)));
using ushort2 = uint16_t __attribute__((ext_vector_type(2)));

template <typename T>
INLINE T Median(T a, T b, T c) {
  const T low = __builtin_elementwise_min(a, b), high = __builtin_elementwise_max(a, b);
  // With a NaN among the operands, the result is the least of the others.
  if (a != a || b != b || c != c) return __builtin_elementwise_min(low, c);
  return __builtin_elementwise_max(low, __builtin_elementwise_min(high, c));
}

// A CPU has one form of each number, and LLVM 19 cannot compile llvm.canonicalize for it.
#define FLOAT_SUBSTITUTES(T, Wide, suffix)                                                       \
  SUBSTITUTE T cpu_llvm_canonicalize##suffix(T x) { return x; }                                  \
  SUBSTITUTE T cpu_llvm_amdgcn_rcp##suffix(T x) { return 1 / Wide{x}; }                          \
  SUBSTITUTE T cpu_llvm_amdgcn_sqrt##suffix(T x) { return __builtin_elementwise_sqrt(Wide{x}); } \
  SUBSTITUTE T cpu_llvm_amdgcn_rsq##suffix(T x) { return 1 / __builtin_sqrt(x); }                \
  SUBSTITUTE T cpu_llvm_amdgcn_log##suffix(T x) { return __builtin_elementwise_log2(Wide{x}); }  \
  SUBSTITUTE T cpu_llvm_amdgcn_exp2##suffix(T x) { return __builtin_elementwise_exp2(Wide{x}); } \
  SUBSTITUTE T cpu_llvm_amdgcn_sin##suffix(T turns) { return __builtin_sin(kTurn * turns); }     \
  SUBSTITUTE T cpu_llvm_amdgcn_cos##suffix(T turns) { return __builtin_cos(kTurn * turns); }     \
  SUBSTITUTE T cpu_llvm_amdgcn_fmed3##suffix(T a, T b, T c) { return Median<Wide>(a, b, c); }

inline constexpr double kTurn = 6.283185307179586;
FLOAT_SUBSTITUTES(half, float, _f16)
FLOAT_SUBSTITUTES(float, float, _f32)
FLOAT_SUBSTITUTES(double, double, _f64)
#undef FLOAT_SUBSTITUTES

SUBSTITUTE half2 cpu_llvm_canonicalize_v2f16(half2 x) { return x; }

// Returns 53 bits of 2/pi, from where they start to matter for reducing x, and scaled to match.
SUBSTITUTE double cpu_llvm_amdgcn_trig_preop_f64(double x, u32 segment) {
  static constexpr u64 kTwoOverPi[] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
      0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
      0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
      0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
  constexpr int kWords = sizeof kTwoOverPi / sizeof(u64);
  const int exponent = __builtin_bit_cast(u64, x) >> 52 & 2047;
  const int shift = (segment & 31) * 53 + (exponent > 1077 ? exponent - 1077 : 0);
  const int word = shift / 64, bit = shift % 64;
  const u64 high = word < kWords ? kTwoOverPi[word] : 0, low = word + 1 < kWords ? kTwoOverPi[word + 1] : 0;
  const u64 window = high << bit | low >> 1 >> (63 - bit);
  return __builtin_ldexp(window >> 11, -53 - shift + (exponent >= 1968 ? 128 : 0));
}

template <typename T>
INLINE T BitField(T value, u32 offset, u32 width) {
  offset &= 31, width &= 31;
  if (width == 0) return 0;
  return static_cast<T>(static_cast<u32>(value >> offset) << (32 - width)) >> (32 - width);
}

SUBSTITUTE u32 cpu_llvm_amdgcn_ubfe_i32(u32 value, u32 offset, u32 width) {
  return BitField(value, offset, width);
}
SUBSTITUTE int cpu_llvm_amdgcn_sbfe_i32(int value, u32 offset, u32 width) {
  return BitField(value, offset, width);
}
SUBSTITUTE u32 cpu_llvm_amdgcn_alignbyte(u32 high, u32 low, u32 bytes) {
  return (u64{high} << 32 | low) >> 8 * (bytes & 3);
}

SUBSTITUTE u32 cpu_llvm_amdgcn_perm(u32 high, u32 low, u32 selectors) {
  const u64 bytes = u64{high} << 32 | low;
  u32 result = 0;
  for (u32 shift = 0; shift < 32; shift += 8) {
    const u32 selector = selectors >> shift & 255;
    u32 byte = selector == 12 ? 0 : 255;
    if (selector < 8) {
      byte = bytes >> 8 * selector & 255;
    } else if (selector < 12) {  // The sign of one of the four 16-bit values.
      byte = (bytes >> (16 * (selector - 8) + 15) & 1) * 255;
    }
    result |= byte << shift;
  }
  return result;
}

SUBSTITUTE u32 cpu_llvm_amdgcn_sad_u8(u32 a, u32 b, u32 sum) {
  for (u32 shift = 0; shift < 32; shift += 8)
    sum += __builtin_abs(int(a >> shift & 255) - int(b >> shift & 255));
  return sum;
}

template <u32 kBits, typename Sum>
INLINE Sum Dot(bool a_signed, u32 a, bool b_signed, u32 b, Sum start, bool clamp) {
  const auto part = [](bool is_signed, u32 packed, u32 offset) -> int64_t {
    return is_signed ? int64_t{BitField<int>(packed, offset, kBits)} : BitField(packed, offset, kBits);
  };
  int64_t sum = start;
  for (u32 offset = 0; offset < 32; offset += kBits)
    sum += part(a_signed, a, offset) * part(b_signed, b, offset);
  constexpr int64_t kLeast = __is_signed(Sum) ? INT32_MIN : 0, kMost = kLeast + UINT32_MAX;
  return clamp ? __builtin_elementwise_min(__builtin_elementwise_max(sum, kLeast), kMost) : sum;
}

SUBSTITUTE int cpu_llvm_amdgcn_sdot2(short2 a, short2 b, int c, bool clamp) {
  return Dot<16>(true, __builtin_bit_cast(u32, a), true, __builtin_bit_cast(u32, b), c, clamp);
}
SUBSTITUTE u32 cpu_llvm_amdgcn_udot2(ushort2 a, ushort2 b, u32 c, bool clamp) {
  return Dot<16>(false, __builtin_bit_cast(u32, a), false, __builtin_bit_cast(u32, b), c, clamp);
}
SUBSTITUTE int cpu_llvm_amdgcn_sdot4(u32 a, u32 b, int c, bool clamp) {
  return Dot<8>(true, a, true, b, c, clamp);
}
SUBSTITUTE u32 cpu_llvm_amdgcn_udot4(u32 a, u32 b, u32 c, bool clamp) {
  return Dot<8>(false, a, false, b, c, clamp);
}
SUBSTITUTE int cpu_llvm_amdgcn_sdot8(u32 a, u32 b, int c, bool clamp) {
  return Dot<4>(true, a, true, b, c, clamp);
}
SUBSTITUTE u32 cpu_llvm_amdgcn_udot8(u32 a, u32 b, u32 c, bool clamp) {
  return Dot<4>(false, a, false, b, c, clamp);
}
SUBSTITUTE int cpu_llvm_amdgcn_sudot4(bool a_signed, u32 a, bool b_signed, u32 b, int c, bool clamp) {
  return Dot<8>(a_signed, a, b_signed, b, c, clamp);
}
SUBSTITUTE int cpu_llvm_amdgcn_sudot8(bool a_signed, u32 a, bool b_signed, u32 b, int c, bool clamp) {
  return Dot<4>(a_signed, a, b_signed, b, c, clamp);
}

SUBSTITUTE float cpu_llvm_amdgcn_fdot2(half2 a, half2 b, float c, bool clamp) {
  const float sum = double{a.x} * b.x + double{a.y} * b.y + c;
  return clamp ? Median(sum, 0.0f, 1.0f) : sum;
}

// LLVM 19 has intrinsics for what later versions write as atomicrmw.
#define ATOMIC_SUBSTITUTES(space, T, suffix)                                                    \
  SUBSTITUTE T cpu_llvm_amdgcn_##space##_atomic_fadd##suffix##suffix(T* address, T value) {     \
    return AtomicUpdate(address, [=](T old) { return old + value; });                           \
  }                                                                                             \
  SUBSTITUTE T cpu_llvm_amdgcn_##space##_atomic_fmin##suffix##suffix(T* address, T value) {     \
    return AtomicUpdate(address, [=](T old) { return __builtin_elementwise_min(old, value); }); \
  }                                                                                             \
  SUBSTITUTE T cpu_llvm_amdgcn_##space##_atomic_fmax##suffix##suffix(T* address, T value) {     \
    return AtomicUpdate(address, [=](T old) { return __builtin_elementwise_max(old, value); }); \
  }

template <typename T, typename Update>
INLINE T AtomicUpdate(T* address, Update update) {
  T old, updated;
  __atomic_load(address, &old, __ATOMIC_RELAXED);
  do {
    updated = update(old);
  } while (!__atomic_compare_exchange(address, &old, &updated, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  return old;
}

ATOMIC_SUBSTITUTES(flat, float, _f32)
ATOMIC_SUBSTITUTES(flat, double, _f64)
ATOMIC_SUBSTITUTES(flat, half2, _v2f16)
ATOMIC_SUBSTITUTES(global, float, _f32)
ATOMIC_SUBSTITUTES(global, double, _f64)
ATOMIC_SUBSTITUTES(global, half2, _v2f16)
#undef ATOMIC_SUBSTITUTES

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_DEVICE_ARITHMETIC_H_
