// Latches, semaphores and flags, between the warps of a block and between host threads.
#include <cuda/latch>
#include <cuda/semaphore>
#include <cuda/std/atomic>
#include <cuda/std/barrier>
#include <cuda/std/chrono>
#include <cuda/std/latch>
#include <cuda/std/semaphore>

#include <new>
#include <thread>
#include <vector>

#include "tests/conformance/expect.h"

constexpr int kThreads = 256;

__device__ cuda::binary_semaphore<cuda::thread_scope_device> lock(1);
__device__ cuda::counting_semaphore<cuda::thread_scope_device> tickets(5);
__device__ cuda::std::atomic_flag taken;
__device__ int cells[kThreads], guarded, served, winners;

__global__ void meet() {
  const int t = threadIdx.x;
  using Latch = cuda::latch<cuda::thread_scope_block>;
  __shared__ __align__(16) char room[sizeof(Latch)];
  if (t == 0) new (room) Latch(kThreads);
  __syncthreads();
  Latch& written = *reinterpret_cast<Latch*>(room);
  cells[t] = 3 * t;
  written.arrive_and_wait();
  EXPECT(written.try_wait() && cells[kThreads - 1 - t] == 3 * (kThreads - 1 - t));

  // One thread of each wave, whatever its size.
  for (int round = 0; round < 3 && t % 64 == 0; ++round) {
    lock.acquire();
    ++guarded;
    lock.release();
  }
  if (tickets.try_acquire()) atomicAdd(&served, 1);
  if (!taken.test_and_set()) atomicAdd(&winners, 1);
  __syncthreads();
  EXPECT(guarded == 3 * kThreads / 64 && served == 5 && winners == 1);
  if (t == 0) EXPECT(!tickets.try_acquire_for(cuda::std::chrono::microseconds(50)));
}

void between_host_threads() {
  constexpr int kCount = 4;
  cuda::std::latch started(kCount);
  cuda::std::barrier<> round(kCount);
  cuda::std::binary_semaphore turn(1);
  cuda::std::atomic_int agreed(0);
  int sum = 0;
  std::vector<std::thread> threads;
  for (int i = 1; i <= kCount; ++i) {
    threads.emplace_back([&, i] {
      started.arrive_and_wait();
      turn.acquire();
      sum += i;
      turn.release();
      round.arrive_and_wait();
      agreed += sum == 10;
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT(agreed == kCount);

  const cuda::std::chrono::milliseconds patience(2);
  EXPECT(turn.try_acquire_for(patience) && !turn.try_acquire_for(patience));
}

int main() {
  RUN(meet, 1, kThreads);
  between_host_threads();
  return finish();
}
