// A barrier and an exchange for tiles of several warps. The hardware's one barrier is for the whole block, so
// these use shared memory, which only the kernels that call them pay for.
#ifndef RULES_HIP_GROUPS_WIDE_TILE_H_
#define RULES_HIP_GROUPS_WIDE_TILE_H_

#include <rules_hip/warp/lanes.h>

namespace rules_hip {
namespace groups {

constexpr unsigned kMaxBlockSize = 1024;
constexpr unsigned kMaxWarps = kMaxBlockSize / 32;

// How many threads have arrived at a tile's barrier so far. The tiles of all sizes form a binary tree, which
// is numbered as a heap is.
RULES_HIP_DEVICE unsigned& arrivals(unsigned tile) {
  __shared__ unsigned counts[kMaxWarps];
  return counts[tile];
}

// The whole block calls this before it is split.
RULES_HIP_DEVICE void prepare_wide_tiles(unsigned block_rank) {
  __syncthreads();
  if (block_rank < kMaxWarps) arrivals(block_rank) = 0;
  __syncthreads();
}

RULES_HIP_DEVICE void sync_wide_tile(unsigned size, unsigned block_rank) {
  unsigned* const count = &arrivals((kMaxBlockSize + block_rank) / size);
  const unsigned before = __hip_atomic_fetch_add(count, 1, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_WORKGROUP);
  const unsigned full = (before / size + 1) * size;
  warp::sync();
  while (static_cast<int>(__hip_atomic_load(count, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_WORKGROUP) - full) <
         0) {
    __builtin_amdgcn_s_sleep(1);
  }
}

// One T for each warp of a tile. Every thread of the tile makes one of these at the same point.
template <typename T>
class WarpValues {
 public:
  // The threads for which `writes` holds, at most one a warp, publish their value.
  RULES_HIP_DEVICE WarpValues(unsigned size, unsigned block_rank, bool writes, const T& value)
      : size_(size), block_rank_(block_rank) {
    if (writes) __builtin_memcpy(slot(block_rank / warpSize), &value, sizeof(T));
    sync_wide_tile(size_, block_rank_);
  }
  RULES_HIP_DEVICE ~WarpValues() { sync_wide_tile(size_, block_rank_); }

  // Overwrites `value` with that of the tile's warp number `index`.
  RULES_HIP_DEVICE void read(unsigned index, T& value) const {
    __builtin_memcpy(static_cast<void*>(&value), slot(block_rank_ / size_ * size_ / warpSize + index),
                     sizeof(T));
  }

 private:
  RULES_HIP_DEVICE static void* slot(unsigned warp) {
    __shared__ __attribute__((aligned(16))) char slots[kMaxWarps][sizeof(T)];
    return slots[warp];
  }

  unsigned size_, block_rank_;
};

}  // namespace groups
}  // namespace rules_hip

#endif  // RULES_HIP_GROUPS_WIDE_TILE_H_
