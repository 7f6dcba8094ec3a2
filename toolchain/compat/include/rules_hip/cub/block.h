// The block-wide loads, stores and exchanges in which the size of a warp shows.
#ifndef RULES_HIP_CUB_BLOCK_H_
#define RULES_HIP_CUB_BLOCK_H_

#include <rules_hip/cub/common.h>

#include <rules_hip/cub/begin.h>
#include <hipcub/block/block_exchange.hpp>
#include <hipcub/block/block_load.hpp>
#include <hipcub/block/block_store.hpp>
#include <rules_hip/cub/end.h>

namespace rules_hip {
namespace cub {

// Where item `item` of a thread lies in its block's tile, when each warp's items are striped over its lanes.
RULES_HIP_DEVICE int warp_striped_index(int thread, int item, int items, int lanes = kWarp) {
  return thread / lanes * lanes * items + item * lanes + thread % lanes;
}

// The WARP_TRANSPOSE algorithms need a block of whole waves. TRANSPOSE gives the same result in any block.
template <typename Algorithm>
constexpr Algorithm for_block(int threads, Algorithm wanted, Algorithm by_warp, Algorithm by_block) {
  return threads % 64 != 0 && wanted == by_warp ? by_block : wanted;
}

}  // namespace cub
}  // namespace rules_hip

namespace cub {

// In hipCUB, a TIMESLICED algorithm is another name for its plain twin.

template <typename T, int kX, int kItems, BlockLoadAlgorithm kAlgorithm = BLOCK_LOAD_DIRECT, int kY = 1,
          int kZ = 1, int = 0>
using BlockLoad = Wave_BlockLoad<T, kX, kItems,
                                 rules_hip::cub::for_block(kX * kY * kZ, kAlgorithm,
                                                           BLOCK_LOAD_WARP_TRANSPOSE, BLOCK_LOAD_TRANSPOSE),
                                 kY, kZ>;

template <typename T, int kX, int kItems, BlockStoreAlgorithm kAlgorithm = BLOCK_STORE_DIRECT, int kY = 1,
          int kZ = 1, int = 0>
using BlockStore =
    Wave_BlockStore<T, kX, kItems,
                    rules_hip::cub::for_block(kX * kY * kZ, kAlgorithm, BLOCK_STORE_WARP_TRANSPOSE,
                                              BLOCK_STORE_TRANSPOSE),
                    kY, kZ>;

template <typename T, int kItems, typename Iterator>
RULES_HIP_DEVICE void LoadDirectWarpStriped(int thread, Iterator tile, T (&items)[kItems],
                                            int valid = INT_MAX) {
  for (int i = 0; i < kItems; ++i) {
    const int index = rules_hip::cub::warp_striped_index(thread, i, kItems);
    if (index < valid) items[i] = tile[index];
  }
}

template <typename T, typename Default, int kItems, typename Iterator>
RULES_HIP_DEVICE void LoadDirectWarpStriped(int thread, Iterator tile, T (&items)[kItems], int valid,
                                            Default otherwise) {
  for (T& item : items) item = otherwise;
  LoadDirectWarpStriped(thread, tile, items, valid);
}

template <typename T, int kItems, typename Iterator>
RULES_HIP_DEVICE void StoreDirectWarpStriped(int thread, Iterator tile, T (&items)[kItems],
                                             int valid = INT_MAX) {
  for (int i = 0; i < kItems; ++i) {
    const int index = rules_hip::cub::warp_striped_index(thread, i, kItems);
    if (index < valid) tile[index] = items[i];
  }
}

template <typename T, int kX, int kItems, bool kTimeSliced = false, int kY = 1, int kZ = 1, int = 0>
class BlockExchange : public Wave_BlockExchange<T, kX, kItems, kTimeSliced, kY, kZ> {
  static constexpr int kLanes = kX * kY * kZ < rules_hip::cub::kWarp ? kX * kY * kZ : rules_hip::cub::kWarp;

 public:
  using Wave_BlockExchange<T, kX, kItems, kTimeSliced, kY, kZ>::Wave_BlockExchange;

  template <typename Output>
  RULES_HIP_DEVICE void WarpStripedToBlocked(T (&input)[kItems], Output (&output)[kItems]) {
    int ranks[kItems];
    for (int i = 0; i < kItems; ++i) {
      ranks[i] = rules_hip::cub::warp_striped_index(RowMajorTid(kX, kY, kZ), i, kItems, kLanes);
    }
    this->ScatterToBlocked(input, output, ranks);
  }

  template <typename Output>
  RULES_HIP_DEVICE void BlockedToWarpStriped(T (&input)[kItems], Output (&output)[kItems]) {
    const int thread = RowMajorTid(kX, kY, kZ), first_thread = thread / kLanes * kLanes;
    int ranks[kItems];
    for (int i = 0; i < kItems; ++i) {
      const int index = thread % kLanes * kItems + i;
      ranks[i] = (first_thread + index % kLanes) * kItems + index / kLanes;
    }
    this->ScatterToBlocked(input, output, ranks);
  }

  RULES_HIP_DEVICE void WarpStripedToBlocked(T (&items)[kItems]) { WarpStripedToBlocked(items, items); }
  RULES_HIP_DEVICE void BlockedToWarpStriped(T (&items)[kItems]) { BlockedToWarpStriped(items, items); }
};

}  // namespace cub

#endif
