// cooperative_groups::inclusive_scan and exclusive_scan.
#ifndef _COOPERATIVE_GROUPS_SCAN_H
#define _COOPERATIVE_GROUPS_SCAN_H

#include <cooperative_groups.h>

#ifdef __HIP__
#include <rules_hip/groups/operators.h>

namespace rules_hip {
namespace groups {

template <typename T>
struct Scans {
  T inclusive, exclusive;
};

// As in CUDA, the exclusive scan starts from T{}, whatever the operator.
template <typename T, typename Op>
RULES_HIP_DEVICE Scans<T> scan(const cooperative_groups::coalesced_group& group, T value, Op& op) {
  value = warp::inclusive_scan(group.shape().lanes, value, op);
  const T before = group.shfl_up(value, 1);
  return {value, group.thread_rank() == 0 ? T{} : before};
}

template <typename T, unsigned kSize, typename Op>
RULES_HIP_DEVICE Scans<T> scan(const cooperative_groups::thread_block_tile<kSize>& tile, T value, Op& op) {
  const unsigned width = is_wide(kSize) ? warpSize : kSize, rank = tile.thread_rank() % width;
  for (unsigned delta = 1; delta < width; delta *= 2) {
    T earlier = ::__shfl_up<T>(value, delta, width);
    if (rank >= delta) value = op(earlier, value);
  }
  T before = ::__shfl_up<T>(value, 1, width);
  if (is_wide(kSize)) {
    const WarpValues<T> totals(kSize, block_rank(), rank == width - 1, value);
    bool first = rank == 0;
    for (unsigned i = tile.thread_rank() / width; i-- > 0; first = false) {
      T earlier = value;
      totals.read(i, earlier);
      value = op(earlier, value);
      before = first ? earlier : op(earlier, before);
    }
  }
  return {value, tile.thread_rank() == 0 ? T{} : before};
}

}  // namespace groups
}  // namespace rules_hip

namespace cooperative_groups {

template <typename Group, typename T, typename Op = plus<T>>
RULES_HIP_DEVICE auto inclusive_scan(const Group& group, T value, Op&& op = Op())
    -> decltype(op(value, value)) {
  return rules_hip::groups::scan<decltype(op(value, value))>(group, value, op).inclusive;
}

template <typename Group, typename T, typename Op = plus<T>>
RULES_HIP_DEVICE auto exclusive_scan(const Group& group, T value, Op&& op = Op())
    -> decltype(op(value, value)) {
  return rules_hip::groups::scan<decltype(op(value, value))>(group, value, op).exclusive;
}

}  // namespace cooperative_groups

#endif
#endif  // _COOPERATIVE_GROUPS_SCAN_H
