// cooperative_groups::reduce.
#ifndef _COOPERATIVE_GROUPS_REDUCE_H
#define _COOPERATIVE_GROUPS_REDUCE_H

#include <cooperative_groups.h>

#ifdef __HIP__
#include <rules_hip/groups/operators.h>

namespace cooperative_groups {

template <unsigned kSize, typename T, typename Op>
RULES_HIP_DEVICE auto reduce(const thread_block_tile<kSize>&, T value, Op&& op)
    -> decltype(op(value, value)) {
  return rules_hip::groups::reduce_tile<kSize, decltype(op(value, value))>(value, op);
}

template <typename T, typename Op>
RULES_HIP_DEVICE auto reduce(const coalesced_group& group, T value, Op&& op) -> decltype(op(value, value)) {
  return rules_hip::warp::reduce<decltype(op(value, value))>(group.shape().lanes, value, op);
}

}  // namespace cooperative_groups

#endif
#endif  // _COOPERATIVE_GROUPS_REDUCE_H
