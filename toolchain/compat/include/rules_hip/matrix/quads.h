// A warp's product as blocks of 4 by 4 sums, each made by four neighbouring lanes from what they hold.
//
// CDNA's larger instructions spread one product over all 64 lanes, which are two warps with matrices of their
// own. Those of this size keep the warps apart. GPUs without them do the same blocks with shuffles.
#ifndef RULES_HIP_MATRIX_QUADS_H_
#define RULES_HIP_MATRIX_QUADS_H_

#include <rules_hip/matrix/cores.h>

namespace rules_hip {
namespace matrix {

// Each of these adds four places along the lines to a block.
#if RULES_HIP_CDNA
template <typename T>
RULES_HIP_DEVICE Vector<float, 4> add_to_block(const T* narrow, const T* wide, Vector<float, 4> sums) {
#pragma unroll
  for (int k = 0; k < 4; ++k) {
    sums = __builtin_amdgcn_mfma_f32_4x4x1f32(static_cast<float>(narrow[k]), static_cast<float>(wide[k]),
                                              sums, 0, 0, 0);
  }
  return sums;
}

RULES_HIP_DEVICE Vector<float, 4> add_to_block(const __half* narrow, const __half* wide,
                                               Vector<float, 4> sums) {
  const auto a = registers<Vector<_Float16, 4>>(narrow), b = registers<Vector<_Float16, 4>>(wide);
#if RULES_HIP_CDNA != 2 || defined(RULES_HIP_MATRIX_FLUSHES_HALVES)
  return __builtin_amdgcn_mfma_f32_4x4x4f16(a, b, sums, 0, 0, 0);
#else
  // CDNA 2 takes a half below 2^-14 for zero, so it gets floats.
  const float left[] = {a.x, a.y, a.z, a.w}, right[] = {b.x, b.y, b.z, b.w};
  return add_to_block(left, right, sums);
#endif
}

#if RULES_HIP_CDNA > 1
RULES_HIP_DEVICE Vector<float, 4> add_to_block(const __nv_bfloat16* narrow, const __nv_bfloat16* wide,
                                               Vector<float, 4> sums) {
  using Four = Vector<short, 4>;
  return __builtin_amdgcn_mfma_f32_4x4x4bf16_1k(registers<Four>(narrow), registers<Four>(wide), sums, 0, 0,
                                                0);
}
#endif

RULES_HIP_DEVICE Vector<int, 4> add_to_block(const signed char* narrow, const signed char* wide,
                                             Vector<int, 4> sums) {
  return __builtin_amdgcn_mfma_i32_4x4x4i8(registers<int>(narrow), registers<int>(wide), sums, 0, 0, 0);
}
#endif

RULES_HIP_DEVICE float multiply_add(float a, float b, float sum) { return __builtin_fmaf(a, b, sum); }
RULES_HIP_DEVICE double multiply_add(double a, double b, double sum) { return __builtin_fma(a, b, sum); }
RULES_HIP_DEVICE int multiply_add(int a, int b, int sum) { return static_cast<unsigned>(sum) + a * b; }

// A lane has one wide line and the sums along it. For each of its blocks it also has one narrow line.
template <int kWide, int kNarrow, int kDepth>
struct Quads {
  static constexpr int kSums = kWide * kNarrow / 32, kHeight = kSums < 4 ? kSums : 4,
                       kBlocks = kSums / kHeight;
  static constexpr int kWideElements = kDepth, kNarrowElements = kBlocks * kDepth;

  RULES_HIP_DEVICE static Place wide(unsigned i) { return {warp::lane() % kWide, i}; }
  RULES_HIP_DEVICE static Place narrow(unsigned i) {
    return {sum(i / kDepth * kHeight + warp::lane() % kHeight).along, i % kDepth};
  }
  RULES_HIP_DEVICE static Place sum(unsigned i) {
    return {warp::lane() % kWide, warp::lane() / kWide * kSums + i};
  }

  template <typename T, typename Sum>
  RULES_HIP_DEVICE static void accumulate(const T* narrow, const T* wide, Sum* sums) {
    constexpr bool kHasCore = RULES_HIP_CDNA && kHeight == 4 && !std::is_same<T, unsigned char>::value;
    const warp::Together together(~0u);
    accumulate(narrow, wide, sums, std::integral_constant<bool, kHasCore>());
  }

 private:
  template <typename T, typename Sum>
  RULES_HIP_DEVICE static void accumulate(const T* narrow, const T* wide, Sum* sums, std::true_type) {
    // The instruction writes inactive lanes too, whose registers may hold anything of the other warp's.
    if (__builtin_expect(__builtin_amdgcn_ballot_w64(true) != ~0ull, 0)) {
      return accumulate(narrow, wide, sums, std::false_type());
    }
#if RULES_HIP_CDNA
#pragma unroll
    for (int i = 0; i < kBlocks * kDepth / 4; ++i) {
      const int block = i % kBlocks, k = i / kBlocks * 4;
      const auto added =
          add_to_block(narrow + block * kDepth + k, wide + k, registers<Vector<Sum, 4>>(sums + 4 * block));
      __builtin_memcpy(sums + 4 * block, &added, sizeof added);
    }
#endif
  }

  template <typename T, typename Sum>
  RULES_HIP_DEVICE static void accumulate(const T* narrow, const T* wide, Sum* sums, std::false_type) {
    struct Line {
      T at[kDepth];
    };
    // The sums take turns in the first place, so that the loop can stay rolled and they in registers.
#pragma nounroll
    for (int row = 0; row < kHeight; ++row) {
#pragma unroll
      for (int block = 0; block < kBlocks; ++block) {
        const Line line =
            warp::read_lane(registers<Line>(narrow + block * kDepth), (warp::lane() & ~3u) | row);
        Sum* const turns = sums + block * kHeight;
        Sum sum = turns[0];
#pragma unroll
        for (int k = 0; k < kDepth; ++k) {
          sum = multiply_add(static_cast<Sum>(line.at[k]), static_cast<Sum>(wide[k]), sum);
        }
#pragma unroll
        for (int i = 1; i < kHeight; ++i) turns[i - 1] = turns[i];
        turns[kHeight - 1] = sum;
      }
    }
  }
};

}  // namespace matrix
}  // namespace rules_hip

#endif  // RULES_HIP_MATRIX_QUADS_H_
