// Cooperative groups.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "tests/conformance/expect.h"

namespace cg = cooperative_groups;

constexpr int kThreads = 256;

__device__ int thread() { return threadIdx.x + blockDim.x * threadIdx.y; }
__device__ int value(int thread) { return thread * thread % 37 - 9; }

__device__ int sum(int begin, int end) {
  int total = 0;
  for (int i = begin; i < end; ++i) total += value(i);
  return total;
}

// Any group converts to a thread_group. Each thread of this one reads what the next has written.
__device__ void expect_rotation(const cg::thread_group& group) {
  __shared__ int cells[kThreads];
  const int rank = group.thread_rank(), next = thread() - rank + (rank + 1) % group.size();
  for (int round = 0; round < 2; ++round) {
    cells[thread()] = value(thread()) + round;
    group.sync();
    EXPECT(cells[next] == value(next) + round);
    cg::sync(group);
  }
}

__global__ void block_and_grid() {
  const cg::thread_block block = cg::this_thread_block();
  EXPECT(block.size() == kThreads && block.num_threads() == kThreads &&
         block.thread_rank() == unsigned(thread()));
  EXPECT(block.group_index().y == blockIdx.y && block.thread_index().y == threadIdx.y &&
         block.dim_threads().x == 32);
  const cg::grid_group grid = cg::this_grid();
  EXPECT(grid.num_blocks() == 6 && grid.size() == 6 * kThreads && grid.dim_blocks().y == 3);
  EXPECT(grid.block_rank() == blockIdx.x + 2 * blockIdx.y);
  EXPECT(grid.thread_rank() == grid.block_rank() * kThreads + thread());
  EXPECT(cg::this_thread().size() == 1 && cg::this_thread().thread_rank() == 0);
  expect_rotation(block);
}

// What tiles of every size can do.
template <unsigned kSize>
__global__ void tiles() {
  const auto tile = cg::tiled_partition<kSize>(cg::this_thread_block());
  const int rank = thread() % kSize, first = thread() - rank, mine = value(thread());
  EXPECT(tile.size() == kSize && tile.thread_rank() == unsigned(rank));
  EXPECT(tile.meta_group_size() == kThreads / kSize && tile.meta_group_rank() == thread() / kSize);
  EXPECT(tile.shfl(mine, kSize - 1) == value(first + kSize - 1));
  EXPECT((tile.any(thread() == 70) != 0) == (first / kSize == 70 / kSize));
  EXPECT((tile.all(thread() != 70) != 0) == (first / kSize != 70 / kSize));
  EXPECT(cg::reduce(tile, mine, cg::plus<int>()) == sum(first, first + kSize));
  EXPECT(cg::reduce(tile, thread() * 0.5, cg::greater<double>()) == (first + kSize - 1) * 0.5);
  EXPECT(cg::reduce(tile, thread(), [](int a, int b) { return min(a, b); }) == first);
  EXPECT(cg::inclusive_scan(tile, mine) == sum(first, thread() + 1));
  EXPECT(cg::exclusive_scan(tile, mine) == sum(first, thread()));
  EXPECT(cg::inclusive_scan(tile, thread(), cg::less<int>()) == first);
  EXPECT(cg::invoke_one_broadcast(tile, [](int n) { return n / kSize; }, thread()) == thread() / kSize);

  __shared__ int cells[kThreads];
  cells[thread()] = mine;
  tile.sync();
  EXPECT(cells[first + (rank + 1) % kSize] == value(first + (rank + 1) % kSize));
}

__global__ void tiles_within_a_warp() {
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(cg::this_thread_block());
  const cg::thread_block_tile<8> tile = cg::tiled_partition<8>(warp);
  const int rank = thread() % 8, mine = value(thread());
  EXPECT(tile.meta_group_size() == 4 && tile.meta_group_rank() == unsigned(thread()) % 32 / 8);
  EXPECT(tile.shfl_up(mine, 3) == value(rank >= 3 ? thread() - 3 : thread()));
  EXPECT(tile.shfl_down(mine, 3) == value(rank < 5 ? thread() + 3 : thread()));
  EXPECT(tile.shfl_xor(mine, 5) == value(thread() ^ 5));
  EXPECT(tile.shfl(make_float3(0, 0, mine), 2).z == value(thread() - rank + 2));
  EXPECT(tile.ballot(rank % 3 == 0) == 0x49 && warp.ballot(thread() % 32 == 31) == 0x80000000);
  EXPECT(tile.match_any(rank / 4) == (rank < 4 ? 0x0f : 0xf0));
  int all = 0;
  EXPECT(tile.match_all(thread() / 8, all) == 0xff && all);
  EXPECT(cg::reduce(tile, 1 << rank, cg::bit_or<int>()) == 0xff);
  EXPECT(cg::reduce(tile, ~(1 << rank), cg::bit_and<int>()) == ~0xff);
  EXPECT(cg::reduce(tile, 3 << rank, cg::bit_xor<int>()) == 0x101);
  expect_rotation(tile);
}

__global__ void tiles_of_a_run_time_size() {
  const cg::thread_group sixteen = cg::tiled_partition(cg::this_thread_block(), blockDim.x / 16);
  const cg::thread_group four = cg::tiled_partition(sixteen, 4);
  EXPECT(sixteen.size() == 16 && sixteen.thread_rank() == thread() % 16u);
  EXPECT(four.size() == 4 && four.thread_rank() == thread() % 4u);
  expect_rotation(sixteen);
}

// Checks a group that should hold the threads of the caller's warp for which `member` is true.
template <typename Predicate>
__device__ void expect_group(const cg::coalesced_group& group, Predicate member) {
  int threads[32], size = 0, rank = 0, total = 0, before = 0;
  unsigned positive = 0;
  for (int i = thread() / 32 * 32; i < thread() / 32 * 32 + 32; ++i) {
    if (!member(i)) continue;
    if (i == thread()) rank = size, before = total;
    positive |= unsigned{value(i) > 0} << size;
    total += value(threads[size++] = i);
  }
  const int mine = value(thread());
  const unsigned everyone = ~0u >> (32 - size);
  EXPECT(group.size() == unsigned(size) && group.thread_rank() == unsigned(rank));
  EXPECT(group.shfl(thread(), size / 2) == threads[size / 2]);
  EXPECT(group.shfl_up(thread(), 2) == threads[rank >= 2 ? rank - 2 : rank]);
  EXPECT(group.shfl_down(thread(), 2) == threads[rank + 2 < size ? rank + 2 : rank]);
  EXPECT(group.ballot(mine > 0) == positive);
  EXPECT(group.match_any(int{mine > 0}) == (mine > 0 ? positive : everyone & ~positive));
  EXPECT((group.any(mine > 0) != 0) == (positive != 0) &&
         (group.all(mine > 0) != 0) == (positive == everyone));
  EXPECT(cg::reduce(group, mine, cg::plus<int>()) == total);
  EXPECT(cg::reduce(group, float(thread()), cg::less<float>()) == threads[0]);
  EXPECT(cg::inclusive_scan(group, mine) == before + mine);
  EXPECT(cg::exclusive_scan(group, mine) == before);
}

__global__ void coalesced_threads() {
  if (thread() % 3 == 0) return;
  const cg::coalesced_group group = cg::coalesced_threads();
  expect_group(group, [](int i) { return i % 3 != 0; });
  const cg::coalesced_group four = cg::tiled_partition(group, 4);
  EXPECT(four.thread_rank() == group.thread_rank() % 4 && four.meta_group_rank() == group.thread_rank() / 4);
  EXPECT(four.shfl(group.thread_rank(), 0) == group.thread_rank() / 4 * 4);
}

__global__ void partitions() {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const auto label = [](int i) { return value(i) & 3; };
  expect_group(cg::labeled_partition(warp, label(thread())),
               [=](int i) { return label(i) == label(thread()); });
  const cg::coalesced_group side = cg::binary_partition(warp, thread() % 5 == 0);
  expect_group(side, [](int i) { return (i % 5 == 0) == (thread() % 5 == 0); });
  EXPECT(side.meta_group_size() == 2);
  EXPECT(side.meta_group_rank() == (thread() % 5 == 0));
  const cg::coalesced_group third = cg::labeled_partition(warp, 2 - thread() % 32 % 3);
  EXPECT(third.meta_group_size() == 3);
  EXPECT(third.meta_group_rank() == thread() % 32u % 3);
}

__device__ int source[3 * kThreads];

__global__ void copies() {
  __shared__ int staged[3 * kThreads];
  const cg::thread_block block = cg::this_thread_block();
  for (int i = thread(); i < 3 * kThreads; i += kThreads) source[i] = value(i), staged[i] = -99;
  block.sync();
  cg::memcpy_async(block, staged, source, (kThreads + 1) * sizeof(int));
  cg::memcpy_async(block, staged + 2 * kThreads, 100, source, 7);
  cg::wait(block);
  EXPECT(staged[thread() ^ 255] == value(thread() ^ 255));
  EXPECT(staged[kThreads + thread()] == (thread() == 0 ? value(kThreads) : -99));
  EXPECT(staged[2 * kThreads + thread()] == (thread() < 7 ? value(thread()) : -99));
}

constexpr int kBlocks = 2;
__device__ int posts[kBlocks];

__global__ void grid_barrier() {
  const cg::grid_group grid = cg::this_grid();
  EXPECT(grid.is_valid());
  for (int round = 1; round <= 3; ++round) {
    cg::invoke_one(cg::this_thread_block(), [=] { posts[blockIdx.x] = 10 * round + blockIdx.x; });
    grid.sync();
    EXPECT(posts[1 - blockIdx.x] == 10 * round + 1 - int(blockIdx.x));
    grid.sync();
  }
}

int main() {
  RUN(block_and_grid, dim3(2, 3), dim3(32, kThreads / 32));
  RUN(tiles<4>, 1, kThreads);
  RUN(tiles<32>, 1, dim3(8, kThreads / 8));
  RUN(tiles<64>, 2, kThreads);
  RUN(tiles<128>, 1, kThreads);
  RUN(tiles_within_a_warp, 1, kThreads);
  RUN(tiles_of_a_run_time_size, 1, kThreads);
  RUN(coalesced_threads, 1, kThreads);
  RUN(partitions, 1, kThreads);
  RUN(copies, 1, kThreads);
  OK(cudaLaunchCooperativeKernel(reinterpret_cast<void*>(grid_barrier), kBlocks, 64, nullptr, 0, nullptr));
  expect::collect("grid_barrier");
  return finish();
}
