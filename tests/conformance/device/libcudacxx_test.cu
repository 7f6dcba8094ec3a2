// The part of libcu++ that is ported: atomics, barriers, pipelines and cuda::std.
#include <cooperative_groups.h>

#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/std/array>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/tuple>

#include "tests/conformance/expect.h"

#ifndef __HIP__
#pragma nv_diag_suppress static_var_with_dynamic_init
#endif

constexpr int kThreads = 128;

__device__ cuda::atomic<int, cuda::thread_scope_device> count;
__device__ cuda::std::atomic<unsigned long long> flags;
__device__ float total, lowest;

__host__ __device__ void expect_one_atomic() {
  short cells[4] = {};
  short* cursor = cells;
  const cuda::atomic_ref<short*> pointer(cursor);
  EXPECT(pointer.fetch_add(3) == cells && --pointer == cells + 2);
  cuda::atomic<int> value(5);
  int expected = 4;
  EXPECT(!value.compare_exchange_strong(expected, 6) && expected == 5);
  EXPECT(value.compare_exchange_strong(expected, 6, cuda::memory_order_acq_rel) && value.exchange(-7) == 6);
  EXPECT(value.fetch_max(3) == -7 && (value ^= 1) == 2 && value++ == 2 && value == 3);
  volatile cuda::atomic<int>& polled = value;
  polled = 8;
  EXPECT(polled.fetch_add(1) == 8 && polled.load(cuda::memory_order_acquire) == 9);
}

__global__ void atomics() {
  ++count;
  flags.fetch_or(1ull << threadIdx.x % 64, cuda::std::memory_order_relaxed);
  cuda::atomic_ref<float, cuda::thread_scope_block>(total).fetch_add(0.5f);
  cuda::atomic_ref<float, cuda::thread_scope_device>(lowest).fetch_min(7.0f - threadIdx.x);
  cuda::atomic_thread_fence(cuda::memory_order_release, cuda::thread_scope_device);
  __syncthreads();
  EXPECT(count.load() == kThreads && flags == ~0ull && total == kThreads / 2 && lowest == 8 - kThreads);
}

__device__ __align__(16) int source[4 * kThreads];

__global__ void barriers() {
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ int cells[kThreads];
  const auto block = cooperative_groups::this_thread_block();
  const int t = threadIdx.x;
  if (t == 0) init(&barrier, kThreads);
  for (int i = t; i < 4 * kThreads; i += kThreads) source[i] = 3 * i;
  block.sync();
  for (int round = 0; round < 4; ++round) {
    cuda::memcpy_async(block, cells, source + round * kThreads, sizeof cells, barrier);
    auto token = barrier.arrive();
    barrier.wait(std::move(token));
    EXPECT(cells[kThreads - 1 - t] == 3 * (round * kThreads + kThreads - 1 - t));
    barrier.arrive_and_wait();
  }
  if (t >= 64) return barrier.arrive_and_drop();
  for (int round = 0; round < 2; ++round) {
    cells[t] = round - t;
    barrier.arrive_and_wait();
    EXPECT(cells[63 - t] == round - (63 - t));
    barrier.arrive_and_wait();
  }
}

// This reads what barriers() has left in `source`.
__global__ void pipelines() {
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  __shared__ __align__(16) int stages[2][kThreads], own[kThreads];
  const auto block = cooperative_groups::this_thread_block();
  const int t = threadIdx.x;
  auto shared = cuda::make_pipeline(block, &state);
  for (int round = 0, fetched = 0; round < 4; ++round) {
    for (; fetched < 4 && fetched < round + 2; ++fetched) {
      shared.producer_acquire();
      cuda::memcpy_async(block, stages[fetched % 2], source + fetched * kThreads,
                         cuda::aligned_size_t<16>(sizeof own), shared);
      shared.producer_commit();
    }
    shared.consumer_wait();
    EXPECT(stages[round % 2][kThreads - 1 - t] == 3 * (round * kThreads + kThreads - 1 - t));
    shared.consumer_release();
  }

  auto alone = cuda::make_pipeline();
  alone.producer_acquire();
  cuda::memcpy_async(&own[t], &source[t + 1], sizeof(int), alone);
  alone.producer_commit();
  cuda::pipeline_consumer_wait_prior<0>(alone);
  EXPECT(own[t] == 3 * (t + 1));
}

__global__ void standard_library() {
  expect_one_atomic();
  const cuda::std::array<int, 3> values = {4, 5, cuda::std::numeric_limits<short>::max()};
  const auto pair = cuda::std::make_tuple(values[1], cuda::std::identity()(2.5));
  EXPECT(cuda::std::plus<int>()(values.back(), cuda::std::get<0>(pair)) == 32772 &&
         cuda::std::get<1>(pair) == 2.5);
}

int main() {
  expect_one_atomic();
  RUN(atomics, 1, kThreads);
  RUN(barriers, 1, kThreads);
  RUN(pipelines, 1, kThreads);
  RUN(standard_library, 1, 1);
  return finish();
}
