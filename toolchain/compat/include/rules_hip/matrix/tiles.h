// A warp's product as tiles of 16 by 16 sums, each one instruction of RDNA, where a warp is a whole wave.
#ifndef RULES_HIP_MATRIX_TILES_H_
#define RULES_HIP_MATRIX_TILES_H_

#include <rules_hip/matrix/cores.h>

namespace rules_hip {
namespace matrix {

// Lanes n and n + 16 have line n of a tile: on RDNA 3 all of it each, and on RDNA 4 half.
constexpr int kHeld = RULES_HIP_RDNA == 3 ? 16 : 8;

#if RULES_HIP_RDNA
#if RULES_HIP_RDNA == 3
#define RULES_HIP_WMMA(types) __builtin_amdgcn_wmma_##types##_w32
#else
#define RULES_HIP_WMMA(types) __builtin_amdgcn_wmma_##types##_w32_gfx12
#endif

RULES_HIP_DEVICE Vector<float, 8> add_to_tile(const __half* narrow, const __half* wide,
                                              Vector<float, 8> sums) {
  using Line = Vector<_Float16, kHeld>;
  return RULES_HIP_WMMA(f32_16x16x16_f16)(registers<Line>(narrow), registers<Line>(wide), sums);
}

RULES_HIP_DEVICE Vector<float, 8> add_to_tile(const __nv_bfloat16* narrow, const __nv_bfloat16* wide,
                                              Vector<float, 8> sums) {
  using Line = Vector<short, kHeld>;
  return RULES_HIP_WMMA(f32_16x16x16_bf16)(registers<Line>(narrow), registers<Line>(wide), sums);
}

template <typename Byte>
RULES_HIP_DEVICE Vector<int, 8> add_to_tile(const Byte* narrow, const Byte* wide, Vector<int, 8> sums) {
  using Line = Vector<int, kHeld / 4>;
  constexpr bool kSigned = std::is_signed<Byte>::value;
  return RULES_HIP_WMMA(i32_16x16x16_iu8)(kSigned, registers<Line>(narrow), kSigned, registers<Line>(wide),
                                          sums, false);
}

#undef RULES_HIP_WMMA
#endif

// With 8 narrow lines, each is in a tile twice, and a lane keeps the first half of its sums.
template <int kWide, int kNarrow>
struct Tiles {
  static constexpr int kSums = 8, kTiles = kWide / 16, kKept = kSums / kTiles;
  static constexpr int kWideElements = kTiles * kHeld, kNarrowElements = kHeld;

  RULES_HIP_DEVICE static Place wide(unsigned i) { return {i / kHeld * 16 + line(), along(i % kHeld)}; }
  RULES_HIP_DEVICE static Place narrow(unsigned i) {
    return {RULES_HIP_RDNA == 3 ? line() % kNarrow : line() / 8 * kKept + line() % kKept, along(i)};
  }
  RULES_HIP_DEVICE static Place sum(unsigned i) {
    return {i / kKept * 16 + line(),
            RULES_HIP_RDNA == 3 ? i % kKept * 2 + half() : half() * kKept + i % kKept};
  }

#if RULES_HIP_RDNA
  template <typename T, typename Sum>
  RULES_HIP_DEVICE static void accumulate(const T* narrow, const T* wide, Sum* sums) {
    const warp::Together together(~0u);
#pragma unroll
    for (int tile = 0; tile < kTiles; ++tile) {
      Vector<Sum, 8> all = 0;
      __builtin_memcpy(&all, sums + tile * kKept, kKept * sizeof(Sum));
      all = add_to_tile(narrow, wide + tile * kHeld, all);
      __builtin_memcpy(sums + tile * kKept, &all, kKept * sizeof(Sum));
    }
  }
#endif

 private:
  RULES_HIP_DEVICE static unsigned line() { return warp::lane() % 16; }
  RULES_HIP_DEVICE static unsigned half() { return warp::lane() / 16 % 2; }
  RULES_HIP_DEVICE static unsigned along(unsigned i) { return half() * (16 - kHeld) + i; }
};

}  // namespace matrix
}  // namespace rules_hip

#endif  // RULES_HIP_MATRIX_TILES_H_
