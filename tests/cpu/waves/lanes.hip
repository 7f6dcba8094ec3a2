// Operations across lanes. The expected lanes follow the instruction set's manuals for CDNA and RDNA 3.
#include <climits>
#include <cmath>

#include "tests/cpu/harness/buffer.h"

namespace {

constexpr int kOld = -7;

// Runs one wave, in which each lane stores what `function` makes of its number.
template <typename Function>
__global__ void EachLane(long long* out, Function function) {
  out[threadIdx.x] = function(static_cast<int>(threadIdx.x));
}

// Both expressions are in `i`, the lane.
#define EXPECT_LANES(on_device, expected)                                               \
  do {                                                                                  \
    Buffer<long long> out(WaveSize());                                                  \
    EachLane<<<1, WaveSize()>>>(out.get(), [] __device__(int i) { return on_device; }); \
    EXPECT_EACH(out, expected);                                                         \
  } while (false)

TEST(Shuffles) {
  const int wave = WaveSize();
  EXPECT_LANES(__shfl(i * 3, 5), 15);
  EXPECT_LANES(__shfl(i, 2, 8), i / 8 * 8 + 2);
  EXPECT_LANES(__shfl_up(i, 3), i < 3 ? i : i - 3);
  EXPECT_LANES(__shfl_down(i, 20), i + 20 < wave ? i + 20 : i);
  EXPECT_LANES(__shfl_xor((1ll << 40) * i + 1, 1), (1ll << 40) * (i ^ 1) + 1);
  // An inactive lane gives 0.
  EXPECT_LANES(i < 4 ? __shfl_down(i + 100, 2) : -1, i < 2 ? i + 102 : i < 4 ? 0 : -1);
}

TEST(Votes) {
  const int wave = WaveSize();
  EXPECT_LANES(__ballot(i % 32 == 1), wave == 64 ? 0x200000002 : 2);
  EXPECT_LANES(__any(i == 30) + 2 * __all(i < 30) + 4 * __all(i < 64), 5);
  EXPECT_LANES(i % 3 == 0 ? __ockl_activelane_u32() : 0, i % 3 == 0 ? i / 3 : 0);
  EXPECT_LANES(__lane_id(), i);
  EXPECT_LANES(__builtin_amdgcn_mbcnt_hi(0x55555555, __builtin_amdgcn_mbcnt_lo(0x55555555, 0)), (i + 1) / 2);
}

TEST(ReadingAndSending) {
  EXPECT_LANES(i >= 9 ? __builtin_amdgcn_readfirstlane(i) : 0, i >= 9 ? 9 : 0);
  EXPECT_LANES(__builtin_amdgcn_readlane(i * 2, 21), 42);
  // Lanes 2n and 2n+1 send to lane n, and the higher wins.
  EXPECT_LANES(__builtin_amdgcn_ds_permute(i / 2 * 4, i), i < WaveSize() / 2 ? 2 * i + 1 : 0);
}

template <int kControl, int kRows = 15, int kBanks = 15, bool kBoundControl = false>
__device__ int Dpp(int value) {
  return __builtin_amdgcn_update_dpp(kOld, value, kControl, kRows, kBanks, kBoundControl);
}

TEST(DppWithinRows) {
  EXPECT_LANES(Dpp<0b00'01'10'11>(i), i / 4 * 4 + 3 - i % 4);
  EXPECT_LANES(Dpp<0x103>(i), i % 16 < 13 ? i + 3 : kOld);
  EXPECT_LANES(Dpp<0x112>(i), i % 16 >= 2 ? i - 2 : kOld);
  EXPECT_LANES(Dpp<0x125>(i), i % 16 >= 5 ? i - 5 : i + 11);
  EXPECT_LANES(Dpp<0x140>(i), i / 16 * 16 + 15 - i % 16);
  EXPECT_LANES(Dpp<0x141>(i), i / 8 * 8 + 7 - i % 8);
  EXPECT_LANES(Dpp<0x156>(i), i / 16 * 16 + 6);
}

TEST(DppMasksAndBounds) {
  EXPECT_LANES((Dpp<0x112, 15, 15, true>(i + 1)), i % 16 >= 2 ? i - 1 : 0);
  EXPECT_LANES((Dpp<0x140, 0b0010, 0b0101, true>(i)), i / 16 == 1 && i % 8 < 4 ? 47 - i : kOld);
  EXPECT_LANES(i != 4 ? Dpp<0x111>(i) : 0, i == 4 ? 0 : i == 5 || i % 16 == 0 ? kOld : i - 1);
}

#ifdef __GFX9__
#define ON_GFX9(expression) (expression)
#define ON_RDNA(expression) i
#else
#define ON_GFX9(expression) i
#define ON_RDNA(expression) (expression)
#endif

TEST(AcrossRows) {
  if (WaveSize() == 64) {
    EXPECT_LANES(ON_GFX9(Dpp<0x130>(i)), i < 63 ? i + 1 : kOld);
    EXPECT_LANES(ON_GFX9(Dpp<0x134>(i)), i < 63 ? i + 1 : 0);
    EXPECT_LANES(ON_GFX9(Dpp<0x138>(i)), i > 0 ? i - 1 : kOld);
    EXPECT_LANES(ON_GFX9(Dpp<0x13c>(i)), i > 0 ? i - 1 : 63);
    EXPECT_LANES(ON_GFX9((Dpp<0x142, 0b1010>(i))), i / 16 == 1 ? 15 : i / 16 == 3 ? 47 : kOld);
    EXPECT_LANES(ON_GFX9((Dpp<0x143, 0b1100>(i))), i >= 32 ? 31 : kOld);
  } else {
    EXPECT_LANES(ON_RDNA(Dpp<0x169>(i)), i ^ 9);
    EXPECT_LANES(ON_RDNA(__builtin_amdgcn_mov_dpp8(i, 001234567)), i / 8 * 8 + 7 - i % 8);
    EXPECT_LANES(ON_RDNA(__builtin_amdgcn_permlane16(kOld, i, 0x87654321, 0x0fedcba9, false, false)),
                 i / 16 * 16 + (i + 1) % 16);
    EXPECT_LANES(ON_RDNA(__builtin_amdgcn_permlanex16(kOld, i, 0x76543210, 0xfedcba98, false, false)),
                 (i + 16) % 32);
    // From an inactive lane DPP8 reads 0, and permlane follows bound_ctrl.
    EXPECT_LANES(ON_RDNA(i != 7 ? __builtin_amdgcn_mov_dpp8(1, 077777777) : 5), i == 7 ? 5 : i >= 8);
    EXPECT_LANES(ON_RDNA(i != 0 ? int(__builtin_amdgcn_permlane16(kOld, i, 0, 0, false, false)) : kOld),
                 i < 16 ? kOld : 16);
    EXPECT_LANES(ON_RDNA(i != 0 ? __builtin_amdgcn_permlane16(kOld, i, 0, 0, false, true) : 0),
                 i < 16 ? 0 : 16);
    // A wave of 32 lanes has no other half to swap with.
    EXPECT_LANES(ON_RDNA(__builtin_amdgcn_permlane64(i)), i);
  }
}

TEST(Swizzles) {
  EXPECT_LANES(__builtin_amdgcn_ds_swizzle(i, 0x8000 | 0b10'10'00'01), i / 4 * 4 + "\1\0\2\2"[i % 4]);
  EXPECT_LANES(__builtin_amdgcn_ds_swizzle(i, 0x401f), i ^ 16);
  EXPECT_LANES(__builtin_amdgcn_ds_swizzle(i, 3 << 5 | 0x18), i / 8 * 8 + 3);
  EXPECT_LANES(__builtin_amdgcn_ds_swizzle(i, 0xc000 | 1 << 5), i / 32 * 32 + (i + 1) % 32);
  EXPECT_LANES(__builtin_amdgcn_ds_swizzle(i, 0xc400 | 1 << 5 | 0x1c), i / 4 * 4 + (i + 3) % 4);
  EXPECT_LANES(__builtin_amdgcn_ds_swizzle(i, 0xe000),
               (i & 32) + (i & 1) * 16 + (i & 2) * 4 + (i & 4) + (i & 8) / 4 + (i & 16) / 16);
}

// HIP declares this only on request.
extern "C" __device__ float AddUp(float, float) __asm__("__ocml_add_rtp_f32");

// The values of `i` keep the compiler from folding these.
TEST(Arithmetic) {
  EXPECT_LANES(static_cast<int>((i - 1) * 1e20f), i == 0 ? INT_MIN : i == 1 ? 0 : INT_MAX);
  EXPECT_LANES((100 / i) * (i > 0), i > 0 ? 100 / i : 0);
  EXPECT_LANES(__builtin_amdgcn_sbfe(0xf3 << 8, 8 + i % 2 * 4, 4), i % 2 == 0 ? 3 : ~0u);
  EXPECT_LANES(__builtin_amdgcn_perm(0x80070605, 0x04030200 + i, 0x0b0c0500), 0xff000600u + i);
  EXPECT_LANES(static_cast<long long>(1e9 * sin(1e22 * (i + 1))),
               static_cast<long long>(1e9 * std::sin(1e22 * (i + 1))));
  EXPECT_LANES(__float_as_int(AddUp(1, 1e-9f * (i + 1))) - __float_as_int(1), 1);
}

}  // namespace
