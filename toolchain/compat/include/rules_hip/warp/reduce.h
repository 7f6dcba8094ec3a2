// Reductions and scans over any set of a warp's lanes, and the __reduce_*_sync functions.
#ifndef RULES_HIP_WARP_REDUCE_H_
#define RULES_HIP_WARP_REDUCE_H_

#include <rules_hip/warp/lanes.h>

namespace rules_hip {
namespace warp {

// Combines the values of the `members` up to and including the caller, in lane order. The members may be
// scattered: each one follows a link to an earlier member, and every round doubles the reach of the links.
template <typename T, typename Op>
RULES_HIP_DEVICE T inclusive_scan(Lanes members, T value, Op&& op) {
  const Together together(members);
  const unsigned self = lane();
  const Lanes before = members & lanes_below(self);
  const unsigned rank = count(before), size = count(members);
  unsigned link = before != 0 ? highest(before) : self;
  for (unsigned reach = 1; reach < size; reach *= 2) {
    T earlier = read_lane(value, link);
    link = read_lane(link, link);
    if (rank >= reach) value = op(earlier, value);
  }
  return value;
}

// Combines the values of all `members`, and gives each of them the result.
template <typename T, typename Op>
RULES_HIP_DEVICE T reduce(Lanes members, T value, Op&& op) {
  const Together together(members);
  return read_lane(inclusive_scan(members, value, op), highest(members));
}

// The same for a whole aligned segment of `width` lanes, in fewer steps. `op` must be commutative.
template <typename T, typename Op>
RULES_HIP_DEVICE T reduce_segment(unsigned width, T value, Op&& op) {
  const Together together(segment(width));
  for (unsigned distance = width / 2; distance > 0; distance /= 2) {
    T other = read_wave_lane(value, wave_lane() ^ distance);
    value = op(value, other);
  }
  return value;
}

template <typename T, typename Op>
RULES_HIP_DEVICE T reduce_sync(Mask mask, T value, Op op) {
  const Together together(mask.lanes);
  const Lanes members = ballot(true) & mask.lanes;
  return members == first_lanes(warpSize) ? reduce_segment(warpSize, value, op) : reduce(members, value, op);
}

}  // namespace warp
}  // namespace rules_hip

// CUDA declares these for int and unsigned, so narrower types are promoted. HIP adds the wider ones.
#define RULES_HIP_REDUCE_SYNC(name, result)                                                    \
  template <typename T>                                                                        \
  RULES_HIP_DEVICE auto name(rules_hip::warp::Mask mask, T value) -> decltype(+value) {        \
    using U = decltype(+value);                                                                \
    return rules_hip::warp::reduce_sync<U>(mask, value, [](U a, U b) -> U { return result; }); \
  }

RULES_HIP_REDUCE_SYNC(__reduce_add_sync, (a + b))
RULES_HIP_REDUCE_SYNC(__reduce_min_sync, (b < a ? b : a))
RULES_HIP_REDUCE_SYNC(__reduce_max_sync, (a < b ? b : a))
RULES_HIP_REDUCE_SYNC(__reduce_and_sync, (a & b))
RULES_HIP_REDUCE_SYNC(__reduce_or_sync, (a | b))
RULES_HIP_REDUCE_SYNC(__reduce_xor_sync, (a ^ b))

#undef RULES_HIP_REDUCE_SYNC

#endif  // RULES_HIP_WARP_REDUCE_H_
