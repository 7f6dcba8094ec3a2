// The functions of cub/util_ptx.cuh that speak of lanes, on the warps of the target's compat mode.
#ifndef RULES_HIP_CUB_LANES_H_
#define RULES_HIP_CUB_LANES_H_

#include <rules_hip/warp/lanes.h>

namespace rules_hip {
namespace cub {

#if !RULES_HIP_COMPAT_NATIVE || !RULES_HIP_MIXED_WAVES
constexpr int kWarp = warpSize;
#else
constexpr int kWarp = HIPCUB_DEVICE_WARP_THREADS;
#endif

}  // namespace cub
}  // namespace rules_hip

namespace cub {

RULES_HIP_DEVICE unsigned LaneId() { return rules_hip::warp::lane(); }
RULES_HIP_DEVICE unsigned WarpId() { return RowMajorTid(blockDim.x, blockDim.y, blockDim.z) / warpSize; }

RULES_HIP_DEVICE rules_hip::warp::Lanes LaneMaskLt() { return rules_hip::warp::lanes_below(LaneId()); }
RULES_HIP_DEVICE rules_hip::warp::Lanes LaneMaskLe() { return rules_hip::warp::first_lanes(LaneId() + 1); }
RULES_HIP_DEVICE rules_hip::warp::Lanes LaneMaskGt() {
  return rules_hip::warp::first_lanes(warpSize) & ~LaneMaskLe();
}
RULES_HIP_DEVICE rules_hip::warp::Lanes LaneMaskGe() {
  return rules_hip::warp::first_lanes(warpSize) & ~LaneMaskLt();
}

template <int kLanes, int = 0>
RULES_HIP_DEVICE rules_hip::warp::Lanes WarpMask(unsigned logical_warp) {
  const bool shares_warp = (kLanes & (kLanes - 1)) == 0 && kLanes < warpSize;
  return rules_hip::warp::first_lanes(kLanes) << (shares_warp ? logical_warp * kLanes : 0);
}

RULES_HIP_DEVICE rules_hip::warp::Lanes WARP_BALLOT(int predicate, rules_hip::warp::Mask mask) {
  return rules_hip::warp::vote(mask.lanes, predicate);
}
RULES_HIP_DEVICE int WARP_ANY(int predicate, rules_hip::warp::Mask mask) {
  return WARP_BALLOT(predicate, mask) != 0;
}
RULES_HIP_DEVICE int WARP_ALL(int predicate, rules_hip::warp::Mask mask) {
  return WARP_BALLOT(!predicate, mask) == 0;
}

// hipCUB's two ignore the bound, beyond which a lane keeps its own value.

template <int kLanes, typename T>
RULES_HIP_DEVICE T ShuffleUp(T value, int distance, int first_lane, rules_hip::warp::Mask mask) {
  const rules_hip::warp::Together together(mask.lanes);
  const int lane = LaneId();
  return rules_hip::warp::read_lane(value, lane % kLanes - distance >= first_lane ? lane - distance : lane);
}

template <int kLanes, typename T>
RULES_HIP_DEVICE T ShuffleDown(T value, int distance, int last_lane, rules_hip::warp::Mask mask) {
  const rules_hip::warp::Together together(mask.lanes);
  const int lane = LaneId();
  return rules_hip::warp::read_lane(value, lane % kLanes + distance <= last_lane ? lane + distance : lane);
}

}  // namespace cub

#endif
