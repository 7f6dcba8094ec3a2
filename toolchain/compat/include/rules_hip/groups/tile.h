// Tiles: aligned runs of a block's threads, whose size is a constant and a power of two.
#ifndef RULES_HIP_GROUPS_TILE_H_
#define RULES_HIP_GROUPS_TILE_H_

#include <rules_hip/groups/thread_group.h>
#include <rules_hip/warp/reduce.h>
#include <rules_hip/warp/shuffle.h>
#include <rules_hip/warp/vote.h>

namespace rules_hip {
namespace groups {

RULES_HIP_DEVICE bool is_wide(unsigned size) { return size > static_cast<unsigned>(warpSize); }

// The caller's tile of `size` threads in a parent that is a block or a tile.
RULES_HIP_DEVICE Shape tile_shape(unsigned size, unsigned parent_size, unsigned parent_rank) {
  const unsigned meta_size = (parent_size + size - 1) / size, meta_rank = parent_rank / size;
  if (is_wide(size)) return {Kind::kWideTile, size, parent_rank % size, meta_size, meta_rank, 0};
  return {Kind::kLanes, size, parent_rank % size, meta_size, meta_rank, warp::segment(size)};
}

// Combines `value` over a tile, and gives each of its threads the result.
template <unsigned kSize, typename T, typename Op>
RULES_HIP_DEVICE T reduce_tile(T value, Op&& op) {
  if (!is_wide(kSize)) return warp::reduce_segment(kSize, value, op);
  value = warp::reduce_segment(warpSize, value, op);
  const WarpValues<T> totals(kSize, block_rank(), warp::lane() == 0, value);
  T next = value;
  totals.read(0, value);
  for (unsigned i = 1; i < kSize / warpSize; ++i) {
    totals.read(i, next);
    value = op(value, next);
  }
  return value;
}

}  // namespace groups
}  // namespace rules_hip

namespace cooperative_groups {

// A tile that knows its parent's type converts to one that does not.
template <unsigned kSize, typename Parent = void>
class thread_block_tile : public thread_block_tile<kSize, void> {
 public:
  using thread_block_tile<kSize, void>::thread_block_tile;
};

template <unsigned kSize>
class thread_block_tile<kSize, void> : public thread_group {
  static_assert(kSize > 0 && kSize <= 1024 && (kSize & (kSize - 1)) == 0,
                "A tile's size is a power of two, up to 1024.");
  using Lanes = rules_hip::warp::Lanes;

 public:
  RULES_HIP_DEVICE explicit thread_block_tile(const rules_hip::groups::Shape& shape) : thread_group(shape) {}

  RULES_HIP_HOST_DEVICE static constexpr unsigned num_threads() { return kSize; }
  RULES_HIP_HOST_DEVICE static constexpr unsigned size() { return kSize; }
  RULES_HIP_DEVICE static unsigned thread_rank() { return rules_hip::groups::block_rank() % kSize; }
  RULES_HIP_DEVICE unsigned meta_group_size() const { return shape().meta_size; }
  RULES_HIP_DEVICE unsigned meta_group_rank() const { return shape().meta_rank; }

  RULES_HIP_DEVICE void sync() const {
    if (!wide()) return rules_hip::warp::sync(shape().lanes);
    rules_hip::groups::sync_wide_tile(kSize, rules_hip::groups::block_rank());
  }

  // In a tile of several warps, all threads must ask for the same rank.
  template <typename T>
  RULES_HIP_DEVICE T shfl(RULES_HIP_MAYBE_UNSET T value, unsigned rank) const {
    if (!wide()) return ::__shfl<T>(value, rank, kSize);
    rank %= kSize;
    rules_hip::groups::WarpValues<T>(kSize, rules_hip::groups::block_rank(), thread_rank() == rank, value)
        .read(rank / warpSize, value);
    return value;
  }

  RULES_HIP_DEVICE int any(int predicate) const {
    if (!wide()) return __any_sync<0>(shape().lanes, predicate);
    return rules_hip::groups::reduce_tile<kSize>(predicate != 0, [](bool a, bool b) { return a || b; });
  }
  RULES_HIP_DEVICE int all(int predicate) const { return !any(!predicate); }

  // The rest is for tiles within one warp.

  template <typename T>
  RULES_HIP_DEVICE T shfl_up(RULES_HIP_MAYBE_UNSET T value, unsigned delta) const {
    return ::__shfl_up<T>(value, delta, width());
  }
  template <typename T>
  RULES_HIP_DEVICE T shfl_down(RULES_HIP_MAYBE_UNSET T value, unsigned delta) const {
    return ::__shfl_down<T>(value, delta, width());
  }
  template <typename T>
  RULES_HIP_DEVICE T shfl_xor(RULES_HIP_MAYBE_UNSET T value, unsigned mask) const {
    return ::__shfl_xor<T>(value, mask, width());
  }

  RULES_HIP_DEVICE Lanes ballot(int predicate) const {
    return by_rank(__ballot_sync<0>(shape().lanes, predicate));
  }
  template <typename T>
  RULES_HIP_DEVICE Lanes match_any(T value) const {
    return by_rank(__match_any_sync<T>(shape().lanes, value));
  }
  template <typename T>
  RULES_HIP_DEVICE Lanes match_all(T value, int& all) const {
    return by_rank(__match_all_sync<T>(shape().lanes, value, &all));
  }

 private:
  RULES_HIP_DEVICE static bool wide() { return rules_hip::groups::is_wide(kSize); }
  RULES_HIP_DEVICE static unsigned width() {
    static_assert(kSize <= rules_hip::warp::kFewestLanes,
                  "A tile of several warps has only sync, shfl, any and all.");
    return kSize;
  }
  RULES_HIP_DEVICE static Lanes by_rank(Lanes chosen) {
    return chosen >> (rules_hip::warp::lane() & ~(width() - 1));
  }
};

RULES_HIP_DEVICE thread_block_tile<1> this_thread() {
  return thread_block_tile<1>(rules_hip::groups::tile_shape(1, 1, 0));
}

}  // namespace cooperative_groups

#endif  // RULES_HIP_GROUPS_TILE_H_
