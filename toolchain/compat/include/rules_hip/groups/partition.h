// Splitting a group, and having one of its threads act for all.
#ifndef RULES_HIP_GROUPS_PARTITION_H_
#define RULES_HIP_GROUPS_PARTITION_H_

#include <rules_hip/groups/coalesced_group.h>
#include <rules_hip/groups/tile.h>

namespace cooperative_groups {

template <unsigned kSize, typename Parent>
RULES_HIP_DEVICE thread_block_tile<kSize, Parent> tiled_partition(const Parent& parent) {
  static_assert(!std::is_same<Parent, coalesced_group>::value && !std::is_same<Parent, grid_group>::value,
                "tiled_partition<N> splits a thread_block or a thread_block_tile.");
  namespace groups = rules_hip::groups;
  if (groups::is_wide(kSize) && std::is_same<Parent, thread_block>::value)
    groups::prepare_wide_tiles(groups::block_rank());
  return thread_block_tile<kSize, Parent>(groups::tile_shape(kSize, parent.size(), parent.thread_rank()));
}

// With a size that is known only at run time, a tile is at most a warp.

RULES_HIP_DEVICE coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  const unsigned tile = parent.thread_rank() / size;
  return coalesced_group(rules_hip::groups::shape_of(rules_hip::warp::match(parent.shape().lanes, tile),
                                                     (parent.size() + size - 1) / size, tile));
}

RULES_HIP_DEVICE thread_group tiled_partition(const thread_group& parent, unsigned size) {
  namespace groups = rules_hip::groups;
  if (size == 0 || (size & (size - 1)) != 0 || groups::is_wide(size)) __builtin_trap();
  if (parent.shape().kind == groups::Kind::kLanes)
    return tiled_partition(coalesced_group(parent.shape()), size);
  return thread_group(groups::tile_shape(size, parent.size(), parent.thread_rank()));
}

// Groups the threads that pass the same label. The groups are ranked by their first thread.
template <typename Parent, typename Label>
RULES_HIP_DEVICE coalesced_group labeled_partition(const Parent& parent, Label label) {
  namespace warp = rules_hip::warp;
  const warp::Lanes lanes = __match_any_sync<Label>(parent.shape().lanes, label);
  const warp::Lanes firsts = __ballot_sync<0>(parent.shape().lanes, warp::lowest(lanes) == warp::lane());
  return coalesced_group(rules_hip::groups::shape_of(
      lanes, warp::count(firsts), warp::count(firsts & warp::lanes_below(warp::lowest(lanes)))));
}

template <typename Parent>
RULES_HIP_DEVICE coalesced_group binary_partition(const Parent& parent, bool predicate) {
  namespace warp = rules_hip::warp;
  const warp::Lanes yes = __ballot_sync<0>(parent.shape().lanes, predicate),
                    no = __ballot_sync<0>(parent.shape().lanes, !predicate);
  const bool split = yes != 0 && no != 0;
  return coalesced_group(
      rules_hip::groups::shape_of(predicate ? yes : no, split ? 2 : 1, split && predicate));
}

template <typename Group, typename Function, typename... Args>
RULES_HIP_DEVICE void invoke_one(const Group& group, Function&& function, Args&&... args) {
  if (group.thread_rank() == 0) function(static_cast<Args&&>(args)...);
}

template <typename Group, typename Function, typename... Args>
RULES_HIP_DEVICE auto invoke_one_broadcast(const Group& group, Function&& function, Args&&... args) ->
    typename std::decay<decltype(function(static_cast<Args&&>(args)...))>::type {
  typename std::decay<decltype(function(static_cast<Args&&>(args)...))>::type result{};
  if (group.thread_rank() == 0) result = function(static_cast<Args&&>(args)...);
  return group.shfl(result, 0);
}

}  // namespace cooperative_groups

#endif  // RULES_HIP_GROUPS_PARTITION_H_
