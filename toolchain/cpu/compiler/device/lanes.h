// Operations across the lanes of a wave. Each lane offers a value, waits for the others, and reads theirs.
#ifndef RULES_HIP_TOOLCHAIN_CPU_DEVICE_LANES_H_
#define RULES_HIP_TOOLCHAIN_CPU_DEVICE_LANES_H_

#include "toolchain/cpu/compiler/device/lane_patterns.h"
#include "toolchain/cpu/compiler/device/primitives.h"

namespace rules_hip::cpu {

template <SiteKind kKind>
INLINE void Offer(u32 value) {
  SetOffer(value);
  WaitAt(kKind);
}

// Returns what `source` offers, or 0 if it is not active.
INLINE u32 Exchange(u32 value, u32 source) {
  Ask(source & (kWaveSize - 1));
  Offer<SiteKind::kExchange>(value);
  return Block().received[Lane()];
}

INLINE bool IsActive(u32 lane) { return lane < kWaveSize && Block().active >> (lane & 63) & 1; }

INLINE u64 Ballot(bool vote) {
  Offer<SiteKind::kVote>(vote);
  return Block().votes;
}

SUBSTITUTE u64 cpu_llvm_amdgcn_ballot_i64(bool vote) { return Ballot(vote); }
SUBSTITUTE u32 cpu_llvm_amdgcn_ballot_i32(bool vote) { return Ballot(vote); }
SUBSTITUTE bool cpu_llvm_amdgcn_inverse_ballot_i64(u64 mask) { return mask >> Lane() & 1; }
SUBSTITUTE bool cpu_llvm_amdgcn_inverse_ballot_i32(u32 mask) { return mask >> (Lane() & 31) & 1; }

// The predicates are LLVM's, from ICMP_EQ on.
template <typename Signed>
INLINE u64 CompareAcross(Signed a, Signed b, u32 predicate) {
  const __make_unsigned(Signed) x = a, y = b;
  const bool results[] = {a == b, a != b, x > y, x >= y, x<y, x <= y, a> b, a >= b, a < b, a <= b};
  return Ballot(results[predicate - 32]);
}

SUBSTITUTE u64 cpu_llvm_amdgcn_icmp_i64_i1(bool a, bool b, u32 p) { return CompareAcross<int>(-a, -b, p); }
SUBSTITUTE u32 cpu_llvm_amdgcn_icmp_i32_i32(int a, int b, u32 p) { return CompareAcross(a, b, p); }
SUBSTITUTE u64 cpu_llvm_amdgcn_icmp_i64_i32(int a, int b, u32 p) { return CompareAcross(a, b, p); }
SUBSTITUTE u64 cpu_llvm_amdgcn_icmp_i64_i64(int64_t a, int64_t b, u32 p) { return CompareAcross(a, b, p); }

// With all bits set these count the lane's number, which is how HIP asks for it.
SUBSTITUTE u32 cpu_llvm_amdgcn_mbcnt_lo(u32 mask, u32 base) {
  const u32 below = __builtin_elementwise_min(Lane(), 32u);
  return base + (mask == ~0u ? below : __builtin_popcount(mask & ((u64{1} << below) - 1)));
}

SUBSTITUTE u32 cpu_llvm_amdgcn_mbcnt_hi(u32 mask, u32 base) {
  const u32 below = __builtin_elementwise_max(Lane(), 32u) - 32;
  return base + (mask == ~0u ? below : __builtin_popcount(mask & ((1u << below) - 1)));
}

SUBSTITUTE u32 cpu_llvm_amdgcn_ds_bpermute(u32 address, u32 value) { return Exchange(value, address / 4); }
SUBSTITUTE u32 cpu_llvm_amdgcn_ds_swizzle(u32 value, u32 pattern) {
  return Exchange(value, SwizzleSource(Lane(), pattern));
}

// Of the lanes that send to one lane, the highest wins.
SUBSTITUTE u32 cpu_llvm_amdgcn_ds_permute(u32 address, u32 value) {
  Offer<SiteKind::kExchange>(address / 4 & (kWaveSize - 1));
  u32 sender = kNoLane;
  for (u32 lane = 0; lane < kWaveSize; ++lane) {
    if (IsActive(lane) && Block().offers[lane] == Lane()) sender = lane;
  }
  const u32 received = Exchange(value, sender);
  return sender == kNoLane ? 0 : received;
}

// The hardware reads an inactive lane's register, whatever that holds.
INLINE u32 ReadRegister(u32 value, u32 source) {
  const u32 offered = Exchange(value, source);
  return IsActive(source & (kWaveSize - 1)) ? offered : ~0u;
}

INLINE u32 ReadFirstLane(u32 value) {
  Offer<SiteKind::kExchange>(value);
  return Block().offers[__builtin_ctzll(Block().active)];
}

// A source that is out of range or inactive gives 0 with bound_ctrl, and else leaves the lane unwritten.
INLINE u32 ReadBounded(u32 old, u32 value, u32 source, bool bound_control) {
  const u32 offered = Exchange(value, source);
  return IsActive(source) ? offered : bound_control ? 0 : old;
}

INLINE u32 Dpp(u32 old, u32 value, u32 control, u32 rows, u32 banks, bool bound_control) {
  const u32 moved = ReadBounded(old, value, DppSource(Lane(), control), bound_control);
  return rows >> (Lane() / 16) & banks >> (Lane() / 4 % 4) & 1 ? moved : old;
}

// `row` is 0 to read from the lane's own row, and 16 to read from the other one of its pair.
INLINE u32 PermuteRow(u32 old, u32 value, u32 low, u32 high, bool fetch_inactive, bool bound_control,
                      u32 row) {
  const u32 column = (u64{high} << 32 | low) >> 4 * (Lane() & 15) & 15;
  const u32 source = ((Lane() & ~15u) ^ row) | column;
  return ReadBounded(fetch_inactive ? ~0u : old, value, source, bound_control && !fetch_inactive);
}

// Applies an operation on words to each word of wider values.
template <typename T, typename Operation>
INLINE T ByWords(T old, T value, Operation operation) {
  if constexpr (sizeof(T) == 4) {
    return __builtin_bit_cast(T, operation(__builtin_bit_cast(u32, old), __builtin_bit_cast(u32, value)));
  } else {
    const u64 a = __builtin_bit_cast(u64, old), b = __builtin_bit_cast(u64, value);
    const u64 low = operation(a, b), high = operation(a >> 32, b >> 32);
    return __builtin_bit_cast(T, high << 32 | low);
  }
}

#define ON_WORDS(expression) \
  [=]([[maybe_unused]] u32 o, u32 v) __attribute__((always_inline)) { return expression; }

#define TYPED_SUBSTITUTES(T, suffix)                                                                         \
  SUBSTITUTE T cpu_llvm_amdgcn_readfirstlane##suffix(T value) {                                              \
    return ByWords(value, value, ON_WORDS(ReadFirstLane(v)));                                                \
  }                                                                                                          \
  SUBSTITUTE T cpu_llvm_amdgcn_readlane##suffix(T value, u32 lane) {                                         \
    return ByWords(value, value, ON_WORDS(ReadRegister(v, lane)));                                           \
  }                                                                                                          \
  SUBSTITUTE T cpu_llvm_amdgcn_writelane##suffix(T value, u32 lane, T old) {                                 \
    return Lane() == (lane & (kWaveSize - 1)) ? value : old;                                                 \
  }                                                                                                          \
  SUBSTITUTE T cpu_llvm_amdgcn_update_dpp##suffix(T old, T value, u32 control, u32 rows, u32 banks,          \
                                                  bool bound) {                                              \
    return ByWords(old, value, ON_WORDS(Dpp(o, v, control, rows, banks, bound)));                            \
  }                                                                                                          \
  SUBSTITUTE T cpu_llvm_amdgcn_mov_dpp##suffix(T value, u32 control, u32 rows, u32 banks, bool bound) {      \
    return ByWords(value, value, ON_WORDS(Dpp(0, v, control, rows, banks, bound)));                          \
  }                                                                                                          \
  SUBSTITUTE T cpu_llvm_amdgcn_mov_dpp8##suffix(T value, u32 selectors) {                                    \
    return ByWords(value, value,                                                                             \
                   ON_WORDS(Exchange(v, (Lane() & ~7u) | (selectors >> 3 * (Lane() & 7) & 7))));             \
  }                                                                                                          \
  SUBSTITUTE T cpu_llvm_amdgcn_permlane16##suffix(T old, T value, u32 low, u32 high, bool fi, bool bound) {  \
    return ByWords(old, value, ON_WORDS(PermuteRow(o, v, low, high, fi, bound, 0)));                         \
  }                                                                                                          \
  SUBSTITUTE T cpu_llvm_amdgcn_permlanex16##suffix(T old, T value, u32 low, u32 high, bool fi, bool bound) { \
    return ByWords(old, value, ON_WORDS(PermuteRow(o, v, low, high, fi, bound, 16)));                        \
  }                                                                                                          \
  SUBSTITUTE T cpu_llvm_amdgcn_permlane64##suffix(T value) {                                                 \
    return ByWords(value, value, ON_WORDS(ReadRegister(v, Lane() ^ 32)));                                    \
  }

TYPED_SUBSTITUTES(u32, _i32)
TYPED_SUBSTITUTES(u64, _i64)
TYPED_SUBSTITUTES(float, _f32)
TYPED_SUBSTITUTES(double, _f64)

#undef TYPED_SUBSTITUTES
#undef ON_WORDS

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_DEVICE_LANES_H_
