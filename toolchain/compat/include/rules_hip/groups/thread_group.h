// The groups that every thread is in from the start, and the class that all groups convert to.
#ifndef RULES_HIP_GROUPS_THREAD_GROUP_H_
#define RULES_HIP_GROUPS_THREAD_GROUP_H_

#include <rules_hip/groups/wide_tile.h>
#include <rules_hip/warp/lanes.h>

namespace rules_hip {
namespace groups {

enum class Kind {
  kLanes,     // Some lanes of one warp.
  kWideTile,  // Several whole warps of one block.
  kBlock,
  kGrid,
};

// All that is known of a group. Once the functions are inlined, the compiler drops what a kernel does not
// use.
struct Shape {
  Kind kind;
  unsigned long long size, rank;
  unsigned meta_size, meta_rank;
  warp::Lanes lanes;  // For kLanes only.
};

RULES_HIP_DEVICE unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
RULES_HIP_DEVICE unsigned block_rank() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

}  // namespace groups
}  // namespace rules_hip

namespace cooperative_groups {

class thread_group {
 public:
  RULES_HIP_DEVICE explicit thread_group(const rules_hip::groups::Shape& shape) : shape_(shape) {}

  RULES_HIP_DEVICE unsigned long long num_threads() const { return shape_.size; }
  RULES_HIP_DEVICE unsigned long long size() const { return shape_.size; }
  RULES_HIP_DEVICE unsigned long long thread_rank() const { return shape_.rank; }

  RULES_HIP_DEVICE void sync() const {
    using rules_hip::groups::Kind;
    if (shape_.kind == Kind::kLanes) rules_hip::warp::sync(shape_.lanes);
    if (shape_.kind == Kind::kWideTile)
      rules_hip::groups::sync_wide_tile(shape_.size, rules_hip::groups::block_rank());
    if (shape_.kind == Kind::kBlock) __syncthreads();
    if (shape_.kind == Kind::kGrid) __ockl_grid_sync();
  }

  // Not part of CUDA's interface.
  RULES_HIP_DEVICE const rules_hip::groups::Shape& shape() const { return shape_; }

 private:
  rules_hip::groups::Shape shape_;
};

class thread_block : public thread_group {
 public:
  struct arrival_token {};

  RULES_HIP_DEVICE thread_block()
      : thread_group({rules_hip::groups::Kind::kBlock, size(), thread_rank(), 1, 0, 0}) {}

  RULES_HIP_DEVICE static unsigned num_threads() { return rules_hip::groups::block_size(); }
  RULES_HIP_DEVICE static unsigned size() { return num_threads(); }
  RULES_HIP_DEVICE static unsigned thread_rank() { return rules_hip::groups::block_rank(); }
  RULES_HIP_DEVICE static dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  RULES_HIP_DEVICE static dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  RULES_HIP_DEVICE static dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  RULES_HIP_DEVICE static dim3 group_dim() { return dim_threads(); }
  RULES_HIP_DEVICE static void sync() { __syncthreads(); }

  // Every thread that arrives also waits, so the whole barrier can be in the second half.
  RULES_HIP_DEVICE arrival_token barrier_arrive() const { return {}; }
  RULES_HIP_DEVICE void barrier_wait(arrival_token&&) const { sync(); }
};

class grid_group : public thread_group {
 public:
  struct arrival_token {};

  RULES_HIP_DEVICE grid_group()
      : thread_group({rules_hip::groups::Kind::kGrid, size(), thread_rank(), 1, 0, 0}) {}

  RULES_HIP_DEVICE static dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  RULES_HIP_DEVICE static dim3 group_dim() { return dim_blocks(); }
  RULES_HIP_DEVICE static dim3 block_index() { return thread_block::group_index(); }
  RULES_HIP_DEVICE static dim3 dim_threads() {
    return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
  }
  RULES_HIP_DEVICE static dim3 thread_index() {
    return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z);
  }
  RULES_HIP_DEVICE static unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
  RULES_HIP_DEVICE static unsigned long long block_rank() {
    return blockIdx.x + gridDim.x * (blockIdx.y + 1ull * gridDim.y * blockIdx.z);
  }
  RULES_HIP_DEVICE static unsigned long long num_threads() { return num_blocks() * thread_block::size(); }
  RULES_HIP_DEVICE static unsigned long long size() { return num_threads(); }
  RULES_HIP_DEVICE static unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }

  // Whether the launch was cooperative, which sync() needs.
  RULES_HIP_DEVICE bool is_valid() const { return __ockl_grid_is_valid(); }
  RULES_HIP_DEVICE void sync() const { __ockl_grid_sync(); }
  RULES_HIP_DEVICE arrival_token barrier_arrive() const { return {}; }
  RULES_HIP_DEVICE void barrier_wait(arrival_token&&) const { sync(); }
};

// Scratch memory for tiles of several warps, which CUDA needs before compute capability 8.0. They bring their
// own.
template <unsigned kMaxBlockSize = 1024>
struct block_tile_memory {};

RULES_HIP_DEVICE thread_block this_thread_block() { return {}; }

template <unsigned kMaxBlockSize>
RULES_HIP_DEVICE thread_block this_thread_block(block_tile_memory<kMaxBlockSize>&) {
  return {};
}

RULES_HIP_DEVICE grid_group this_grid() { return {}; }

class __attribute__((unavailable(
    "AMD GPUs have no clusters of blocks. Use thread_block, or grid_group with a cooperative launch.")))
cluster_group;
__device__ void this_cluster()
    __attribute__((unavailable("AMD GPUs have no clusters of blocks. Use this_thread_block(), or this_grid() "
                               "with a cooperative launch.")));
__device__ void this_multi_grid()
    __attribute__((unavailable("groups that span devices were dropped from CUDA, and are not ported. Use "
                               "this_grid(), and synchronise the devices with events.")));

template <typename Group>
RULES_HIP_DEVICE void sync(const Group& group) {
  group.sync();
}

template <typename Group>
RULES_HIP_DEVICE void synchronize(const Group& group) {
  group.sync();
}

template <typename Group>
RULES_HIP_DEVICE auto thread_rank(const Group& group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}

template <typename Group>
RULES_HIP_DEVICE auto group_size(const Group& group) -> decltype(group.size()) {
  return group.size();
}

}  // namespace cooperative_groups

#endif  // RULES_HIP_GROUPS_THREAD_GROUP_H_
