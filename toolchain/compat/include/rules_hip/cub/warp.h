// CUB's warp classes. hipCUB's handle any power of two lanes, but default to a whole wave.
#ifndef RULES_HIP_CUB_WARP_H_
#define RULES_HIP_CUB_WARP_H_

#include <rules_hip/cub/common.h>

#include <rules_hip/cub/begin.h>
#include <hipcub/warp/warp_exchange.hpp>
#include <hipcub/warp/warp_load.hpp>
#include <hipcub/warp/warp_merge_sort.hpp>
#include <hipcub/warp/warp_reduce.hpp>
#include <hipcub/warp/warp_scan.hpp>
#include <hipcub/warp/warp_store.hpp>
#include <rules_hip/cub/end.h>

namespace rules_hip {
namespace cub {

template <int kLanes>
struct LogicalWarp {
  static_assert(RULES_HIP_COMPAT_NATIVE || (kLanes & (kLanes - 1)) == 0,
                "hipCUB fits only one logical warp of this size into a 64-lane wave, which holds two warps. "
                "Use a power of two for LOGICAL_WARP_THREADS, and pass the number of valid items.");
  static constexpr int value = kLanes;
};

}  // namespace cub
}  // namespace rules_hip

namespace cub {

template <typename T, int kLanes = rules_hip::cub::kWarp, int = 0>
using WarpReduce = Wave_WarpReduce<T, rules_hip::cub::LogicalWarp<kLanes>::value>;

template <typename T, int kLanes = rules_hip::cub::kWarp, int = 0>
using WarpScan = Wave_WarpScan<T, rules_hip::cub::LogicalWarp<kLanes>::value>;

template <typename T, int kItems, WarpLoadAlgorithm kAlgorithm = WARP_LOAD_DIRECT,
          int kLanes = rules_hip::cub::kWarp, int = 0>
using WarpLoad = Wave_WarpLoad<T, kItems, kAlgorithm, kLanes>;

template <typename T, int kItems, WarpStoreAlgorithm kAlgorithm = WARP_STORE_DIRECT,
          int kLanes = rules_hip::cub::kWarp, int = 0>
using WarpStore = Wave_WarpStore<T, kItems, kAlgorithm, kLanes>;

template <typename T, int kItems, int kLanes = rules_hip::cub::kWarp, int = 0,
          WarpExchangeAlgorithm kAlgorithm = WARP_EXCHANGE_SMEM>
using WarpExchange = Wave_WarpExchange<T, kItems, kLanes, HIPCUB_ARCH, kAlgorithm>;

template <typename Key, int kItems, int kLanes = rules_hip::cub::kWarp, typename Value = NullType, int = 0>
using WarpMergeSort = Wave_WarpMergeSort<Key, kItems, kLanes, Value>;

}  // namespace cub

#endif
