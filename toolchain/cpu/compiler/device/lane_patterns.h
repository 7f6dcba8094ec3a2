// Which lane each lane reads under the fixed patterns of DPP and DS_SWIZZLE.
#ifndef RULES_HIP_TOOLCHAIN_CPU_DEVICE_LANE_PATTERNS_H_
#define RULES_HIP_TOOLCHAIN_CPU_DEVICE_LANE_PATTERNS_H_

#include "toolchain/cpu/compiler/device/primitives.h"

namespace rules_hip::cpu {

inline constexpr u32 kNoLane = kMaxWaveSize;

INLINE u32 QuadSource(u32 lane, u32 selectors) { return (lane & ~3u) | (selectors >> 2 * (lane & 3) & 3); }

// `control` is the instruction's DPP_CTRL field. A row is 16 lanes, and "left" is toward lane 0.
INLINE u32 DppSource(u32 lane, u32 control) {
  const u32 row = lane & ~15u, column = lane & 15, n = control & 15;
  if (control < 0x100) return QuadSource(lane, control);
  if (control < 0x110) return column + n < 16 ? lane + n : kNoLane;  // row_shl
  if (control < 0x120) return column >= n ? lane - n : kNoLane;      // row_shr
  if (control < 0x130) return row | ((column - n) & 15);             // row_ror
  if (control == 0x130) return lane + 1;                             // wave_shl
  if (control == 0x134) return (lane + 1) & 63;                      // wave_rol
  if (control == 0x138) return lane > 0 ? lane - 1 : kNoLane;        // wave_shr
  if (control == 0x13c) return (lane - 1) & 63;                      // wave_ror
  if (control == 0x140) return lane ^ 15;                            // row_mirror
  if (control == 0x141) return lane ^ 7;                             // row_half_mirror
  if (control == 0x142) return row > 0 ? row - 1 : kNoLane;          // row_bcast:15
  if (control == 0x143) return lane >= 32 ? 31 : kNoLane;            // row_bcast:31
  if ((control & ~15u) == 0x150) return row | n;                     // row_share, row_newbcast
  if ((control & ~15u) == 0x160) return lane ^ n;                    // row_xmask
  Unsupported("a DPP control that no architecture defines");
  return kNoLane;
}

// `pattern` is the instruction's offset field. No pattern leaves its half of a 64-lane wave.
INLINE u32 SwizzleSource(u32 lane, u32 pattern) {
  const u32 half = lane & 32, i = lane & 31, mask = pattern & 31;
  if (pattern >= 0xe000) {  // FFT
    return half | (i & mask) | __builtin_bitreverse32(i) >> 27 >> __builtin_popcount(mask);
  }
  if (pattern >= 0xc000) {  // Rotate
    const u32 amount = pattern >> 5 & 31, rotated = pattern & 0x400 ? i - amount : i + amount;
    return half | (i & mask) | (rotated & ~mask & 31);
  }
  if (pattern >= 0x8000) return QuadSource(lane, pattern);
  return half | (((i & mask) | (pattern >> 5 & 31)) ^ (pattern >> 10 & 31));
}

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_DEVICE_LANE_PATTERNS_H_
