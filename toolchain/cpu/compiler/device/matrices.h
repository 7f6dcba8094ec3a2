// The matrix instructions of CDNA, and of RDNA 3 and 4 in waves of 32 lanes.
//
// The layouts are those of "General input and output layout" in AMD's manual for the MI300. RDNA's are cases
// of the same formulas, but for the order along a line, which both factors share.
#ifndef RULES_HIP_TOOLCHAIN_CPU_DEVICE_MATRICES_H_
#define RULES_HIP_TOOLCHAIN_CPU_DEVICE_MATRICES_H_

#include "toolchain/cpu/compiler/device/primitives.h"

namespace rules_hip::cpu {

template <typename T, int kCount>
using Vector = T __attribute__((ext_vector_type(kCount)));

// One lane's registers, with the factors widened to the type of the sums.
template <typename T>
struct Operands {
  static constexpr int kMost = kMatrixBytes / 3 / sizeof(T);
  T a[kMost], b[kMost], sums[kMost];
};

inline float MultiplyAdd(float a, float b, float sum) { return __builtin_fmaf(a, b, sum); }
inline double MultiplyAdd(double a, double b, double sum) { return __builtin_fma(a, b, sum); }
inline int MultiplyAdd(int a, int b, int sum) { return static_cast<u32>(sum) + a * b; }

// Does a whole wave's instruction, which makes `blocks` products of `size` by `size` sums. A lane has `held`
// elements of a line, and its sums come in runs of `height` rows. A line of 16 is in both halves of the wave.
template <typename T>
[[gnu::noinline]] void MultiplyInWave(Operands<T>* lanes, u32 size, u32 blocks, u32 held, u32 height) {
  const u32 lines = size * blocks, groups = kWaveSize / lines, parts = held == 16 ? 1 : groups;
  for (u32 lane = 0; lane < kWaveSize; ++lane) {
    const u32 column = lane % lines, group = lane / lines;
    // Each half works from its own copy, and rocWMMA relies on that to give them different orders.
    const u32 copy = held == 16 ? lane & 16 : 0;
    for (u32 item = 0; item < size / groups; ++item) {
      const u32 row = column - column % size + item % height + height * (group + groups * (item / height));
      T sum = lanes[lane].sums[item];
      for (u32 part = 0; part < parts; ++part) {
        const T *a = lanes[row + part * lines + copy].a, *b = lanes[column + part * lines + copy].b;
#pragma clang loop unroll(disable) vectorize(disable)
        for (u32 k = 0; k < held; ++k) sum = MultiplyAdd(a[k], b[k], sum);
      }
      lanes[lane].sums[item] = sum;
    }
  }
}

template <typename T, int kHeld, int kSums>
INLINE Vector<T, kSums> Multiply(Vector<T, kHeld> a, Vector<T, kHeld> b, Vector<T, kSums> sums, u32 size,
                                 u32 blocks, u32 height) {
  auto* const lanes = static_cast<Operands<T>*>(GetPointer(kMatrices));
  Operands<T>& own = lanes[Lane()];
  __builtin_memcpy(own.a, &a, sizeof a);
  __builtin_memcpy(own.b, &b, sizeof b);
  __builtin_memcpy(own.sums, &sums, sizeof sums);
  WaitAt(SiteKind::kConverge);
  if (Block().active != ~u64{0} >> (64 - kWaveSize)) {
    Stop(StopReason::kTrap, "it ran a matrix instruction, which takes all lanes, with some of them inactive");
  }
  if (Lane() == 0) MultiplyInWave(lanes, size, blocks, kHeld, height);
  WaitAt(SiteKind::kConverge);
  __builtin_memcpy(&sums, own.sums, sizeof sums);
  return sums;
}

// On CDNA 2 a subnormal factor of 16 bits counts as zero.
template <int kCount>
INLINE Vector<float, kCount> Flushed(Vector<float, kCount> x, float least) {
  return kFlushesFactors ? __builtin_elementwise_abs(x) < least ? 0 : x : x;
}

template <int kCount>
INLINE Vector<float, kCount> Widen(Vector<_Float16, kCount> x) {
  return Flushed(__builtin_convertvector(x, Vector<float, kCount>), 0x1p-14f);
}

// These are the bits of bfloat16.
template <int kCount>
INLINE Vector<float, kCount> Widen(Vector<uint16_t, kCount> x) {
  const auto bits = __builtin_convertvector(x, Vector<u32, kCount>) << 16;
  return Flushed(__builtin_bit_cast(Vector<float, kCount>, bits), 0x1p-126f);
}

template <typename Bytes>
INLINE Vector<int, sizeof(Bytes)> WidenBytes(Bytes x, bool is_signed) {
  using Wide = Vector<int, sizeof(Bytes)>;
  return __builtin_convertvector(__builtin_bit_cast(Vector<int8_t, sizeof x>, x), Wide) &
         (is_signed ? -1 : 255);
}

INLINE Vector<float, 1> Widen(float x) { return x; }
INLINE Vector<double, 1> Widen(double x) { return x; }
INLINE Vector<int, 4> Widen(u32 x) { return WidenBytes(x, true); }
INLINE Vector<int, 8> Widen(u64 x) { return WidenBytes(x, true); }

// AMD's manual and its instruction calculator disagree on what the three broadcast fields do.
#define MFMA(name, Sum, size, blocks, ...)                                                                 \
  SUBSTITUTE Vector<Sum, size * size * blocks / 64> cpu_llvm_amdgcn_mfma_##name(                           \
      __VA_ARGS__ a, __VA_ARGS__ b, Vector<Sum, size * size * blocks / 64> c, u32 cbsz, u32 abid,          \
      u32 blgp) {                                                                                          \
    if ((cbsz | abid | blgp) != 0) Unsupported("a matrix instruction that broadcasts one of its factors"); \
    return Multiply(Widen(a), Widen(b), c, size, blocks, sizeof(Sum) == 8 ? 1 : 4);                        \
  }

MFMA(f32_4x4x1f32, float, 4, 16, float)
MFMA(f32_16x16x4f32, float, 16, 1, float)
MFMA(f32_32x32x2f32, float, 32, 1, float)
MFMA(f32_4x4x4f16, float, 4, 16, Vector<_Float16, 4>)
MFMA(f32_16x16x16f16, float, 16, 1, Vector<_Float16, 4>)
MFMA(f32_32x32x8f16, float, 32, 1, Vector<_Float16, 4>)
MFMA(f32_4x4x4bf16_1k, float, 4, 16, Vector<uint16_t, 4>)
MFMA(f32_16x16x16bf16_1k, float, 16, 1, Vector<uint16_t, 4>)
MFMA(f32_32x32x8bf16_1k, float, 32, 1, Vector<uint16_t, 4>)
MFMA(i32_4x4x4i8, int, 4, 16, u32)
MFMA(i32_16x16x16i8, int, 16, 1, u32)
MFMA(i32_32x32x8i8, int, 32, 1, u32)
MFMA(i32_16x16x32_i8, int, 16, 1, u64)
MFMA(i32_32x32x16_i8, int, 32, 1, u64)
MFMA(f64_16x16x4f64, double, 16, 1, double)
#undef MFMA

#define WMMA(held, words, height)                                                                            \
  SUBSTITUTE Vector<float, 8> cpu_llvm_amdgcn_wmma_f32_16x16x16_f16_v8f32_v##held##f16(                      \
      Vector<_Float16, held> a, Vector<_Float16, held> b, Vector<float, 8> c) {                              \
    return Multiply(Widen(a), Widen(b), c, 16, 1, height);                                                   \
  }                                                                                                          \
  SUBSTITUTE Vector<float, 8> cpu_llvm_amdgcn_wmma_f32_16x16x16_bf16_v8f32_v##held##i16(                     \
      Vector<uint16_t, held> a, Vector<uint16_t, held> b, Vector<float, 8> c) {                              \
    return Multiply(Widen(a), Widen(b), c, 16, 1, height);                                                   \
  }                                                                                                          \
  SUBSTITUTE Vector<int, 8> cpu_llvm_amdgcn_wmma_i32_16x16x16_iu8_v8i32_v##words##i32(                       \
      bool signed_a, Vector<u32, words> a, bool signed_b, Vector<u32, words> b, Vector<int, 8> c,            \
      bool clamp) {                                                                                          \
    const auto d = Multiply(WidenBytes(a, signed_a), WidenBytes(b, signed_b), clamp ? 0 : c, 16, 1, height); \
    return clamp ? __builtin_elementwise_add_sat(c, d) : d;                                                  \
  }

WMMA(16, 4, 1)  // RDNA 3
WMMA(8, 2, 8)   // RDNA 4
#undef WMMA

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_DEVICE_MATRICES_H_
