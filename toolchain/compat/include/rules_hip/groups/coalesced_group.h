// Any set of a warp's lanes as a group. Its ranks are dense, however scattered the lanes are.
#ifndef RULES_HIP_GROUPS_COALESCED_GROUP_H_
#define RULES_HIP_GROUPS_COALESCED_GROUP_H_

#include <rules_hip/groups/thread_group.h>
#include <rules_hip/warp/vote.h>

namespace rules_hip {
namespace groups {

RULES_HIP_DEVICE Shape shape_of(warp::Lanes lanes, unsigned meta_size = 1, unsigned meta_rank = 0) {
  return {Kind::kLanes, warp::count(lanes), warp::count(lanes & warp::lanes_below(warp::lane())),
          meta_size,    meta_rank,          lanes};
}

// The lane that has `rank` of the `lanes` below it, by bisection.
RULES_HIP_DEVICE unsigned lane_of_rank(warp::Lanes lanes, unsigned rank) {
  unsigned lane = 0;
  for (unsigned step = warpSize / 2; step > 0; step /= 2) {
    if (warp::count(lanes & warp::lanes_below(lane + step)) <= rank) lane += step;
  }
  return lane;
}

// Turns `chosen`, a subset of `lanes`, from one bit a lane into one bit a rank.
RULES_HIP_DEVICE warp::Lanes by_rank(warp::Lanes lanes, warp::Lanes chosen) {
  warp::Lanes ranks = 0;
  for (; chosen != 0; chosen &= chosen - 1) {
    ranks |= warp::Lanes{1} << warp::count(lanes & warp::lanes_below(warp::lowest(chosen)));
  }
  return ranks;
}

}  // namespace groups
}  // namespace rules_hip

namespace cooperative_groups {

class coalesced_group : public thread_group {
  using Lanes = rules_hip::warp::Lanes;

 public:
  RULES_HIP_DEVICE explicit coalesced_group(const rules_hip::groups::Shape& shape) : thread_group(shape) {}

  RULES_HIP_DEVICE unsigned num_threads() const { return shape().size; }
  RULES_HIP_DEVICE unsigned size() const { return shape().size; }
  RULES_HIP_DEVICE unsigned thread_rank() const { return shape().rank; }
  RULES_HIP_DEVICE unsigned meta_group_size() const { return shape().meta_size; }
  RULES_HIP_DEVICE unsigned meta_group_rank() const { return shape().meta_rank; }
  RULES_HIP_DEVICE void sync() const { rules_hip::warp::sync(lanes()); }

  template <typename T>
  RULES_HIP_DEVICE T shfl(RULES_HIP_MAYBE_UNSET T value, unsigned rank) const {
    const rules_hip::warp::Together together(lanes());
    return rules_hip::warp::read_lane(value, rules_hip::groups::lane_of_rank(lanes(), rank));
  }
  template <typename T>
  RULES_HIP_DEVICE T shfl_up(RULES_HIP_MAYBE_UNSET T value, unsigned delta) const {
    return shfl(value, thread_rank() >= delta ? thread_rank() - delta : thread_rank());
  }
  template <typename T>
  RULES_HIP_DEVICE T shfl_down(RULES_HIP_MAYBE_UNSET T value, unsigned delta) const {
    return shfl(value, thread_rank() + delta < size() ? thread_rank() + delta : thread_rank());
  }

  RULES_HIP_DEVICE int any(int predicate) const { return __any_sync<0>(lanes(), predicate); }
  RULES_HIP_DEVICE int all(int predicate) const { return __all_sync<0>(lanes(), predicate); }
  RULES_HIP_DEVICE Lanes ballot(int predicate) const { return by_rank(__ballot_sync<0>(lanes(), predicate)); }
  template <typename T>
  RULES_HIP_DEVICE Lanes match_any(T value) const {
    return by_rank(rules_hip::warp::match(lanes(), value));
  }
  template <typename T>
  RULES_HIP_DEVICE Lanes match_all(T value, int& all) const {
    return by_rank(__match_all_sync<T>(lanes(), value, &all));
  }

 private:
  RULES_HIP_DEVICE Lanes lanes() const { return shape().lanes; }
  RULES_HIP_DEVICE Lanes by_rank(Lanes chosen) const { return rules_hip::groups::by_rank(lanes(), chosen); }
};

RULES_HIP_DEVICE coalesced_group coalesced_threads() {
  return coalesced_group(rules_hip::groups::shape_of(rules_hip::warp::active()));
}

}  // namespace cooperative_groups

#endif  // RULES_HIP_GROUPS_COALESCED_GROUP_H_
