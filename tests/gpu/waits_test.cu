// Threads that wait for others of their own warp, or of the warp that shares their wave. Without the driver's
// repair, each kernel here hangs on an AMD GPU and on the CPU device.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cub/warp/warp_reduce.cuh>
#include <cuda/atomic>
#include <cuda/barrier>

#include "tests/conformance/expect.h"

namespace cg = cooperative_groups;

constexpr int kBlocks = 2, kThreads = 128, kAll = kBlocks * kThreads;
constexpr unsigned kWarp = 0xffffffff;

struct World {
  int locks[8], counts[8], slots[64];
  unsigned next, serving;
};
__device__ World world;

__device__ void lock(int* word) {
  while (atomicCAS(word, 0, 1) != 0) {
  }
  __threadfence();
}

__device__ void unlock(int* word) {
  __threadfence();
  atomicExch(word, 0);
}

// Not atomic, so only a lock keeps the sum right.
__device__ void add(int which, int amount) {
  volatile int* count = &world.counts[which];
  *count = *count + amount;
}

__global__ void through_functions() {
  lock(world.locks);
  add(0, 1);
  unlock(world.locks);
}

struct Guard {
  __device__ explicit Guard(int* word) : word(word) {
    for (; atomicExch(word, 1) == 1; pause = pause < 256 ? 2 * pause : pause) __nanosleep(pause);
    __threadfence();
  }
  __device__ ~Guard() { unlock(word); }
  int* word;
  unsigned pause = 8;
};

// Lanes take their locks on different trips, and each has values of its own that must outlast a wait.
__global__ void guards_in_a_loop() {
  int taken[4] = {};
  for (int trip = 0; trip < 6; ++trip) {
    if ((threadIdx.x + trip) % 3 == 0) continue;
    const Guard guard(&world.locks[trip % 4]);
    add(trip % 4, 1);
    ++taken[trip % 4];
  }
  const Guard guard(&world.locks[4]);
  add(4, taken[0] + taken[1] + taken[2] + taken[3]);
}

__global__ void two_locks() {
  const int first = threadIdx.x % 3, second = first + 1 + threadIdx.x % 2;
  lock(&world.locks[first]);
  lock(&world.locks[second]);
  add(first, 1), add(second, -1);
  unlock(&world.locks[second]);
  unlock(&world.locks[first]);
  atomicAdd(&world.slots[first], 1), atomicAdd(&world.slots[second], -1);
}

__global__ void tickets() {
  const unsigned ticket = atomicAdd(&world.next, 1);
  while (atomicAdd(&world.serving, 0) != ticket) {
  }
  __threadfence();
  add(0, static_cast<volatile int*>(world.counts)[0] == static_cast<int>(ticket));
  __threadfence();
  atomicAdd(&world.serving, 1);
}

__global__ void semaphore() {
  for (;;) {
    const int free = *static_cast<volatile int*>(world.locks);
    if (free < 3 && atomicCAS(world.locks, free, free + 1) == free) break;
  }
  atomicAdd(world.counts, atomicAdd(&world.slots[0], 1) < 3);
  atomicSub(&world.slots[0], 1);
  __threadfence();
  atomicSub(world.locks, 1);
}

// A wave that waited in lock step would run out of tries, and end with a wrong count.
__global__ void gives_up_late() {
  bool done = false;
  for (int tries = 0; tries < 1000000 && !done; ++tries) {
    if (atomicCAS(world.locks, 0, 1) != 0) continue;
    __threadfence();
    add(0, 1);
    unlock(world.locks);
    done = true;
  }
}

__global__ void standard_atomics() {
  cuda::atomic_ref<int, cuda::thread_scope_device> word(world.locks[0]);
  for (int free = 0; !word.compare_exchange_weak(free, 1, cuda::memory_order_acquire); free = 0) word.wait(1);
  add(0, 1);
  word.store(0, cuda::memory_order_release);
  word.notify_all();
}

// A slot is busy while its key is written, and a thread that meets a busy slot has to wait for the key.
__global__ void table_with_busy_slots() {
  constexpr int kBusy = -1;
  const int key = 1 + threadIdx.x % 40;
  for (int slot = key * 7 % 16;;) {
    const int seen = atomicCAS(&world.slots[slot], 0, kBusy);
    if (seen == 0) {
      atomicAdd(world.counts, 1);
      atomicExch(&world.slots[slot], key);
    }
    if (seen == 0 || seen == key) return;
    if (seen != kBusy) slot = (slot + 1) % 64;
  }
}

// One lane locks for its warp, which then works together while the other warp of the wave waits.
__global__ void lock_for_a_warp() {
  using Reduce = cub::WarpReduce<int>;
  __shared__ Reduce::TempStorage storage[kThreads / 32];
  const int lane = threadIdx.x % 32;
  for (int trip = 0; trip < 2; ++trip) {
    if (lane == 0) lock(world.locks);
    __syncwarp();
    volatile int* slots = world.slots;
    int sum = slots[lane] = slots[lane] + 1;
    for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(kWarp, sum, step);
    EXPECT(sum == 32 * slots[lane] && __ballot_sync(kWarp, true) == kWarp);
    const int lanes = Reduce(storage[threadIdx.x / 32]).Sum(1);
    __threadfence();
    __syncwarp();
    if (lane == 0) add(0, lanes), unlock(world.locks);
  }
}

__global__ void lock_for_a_tile() {
  const auto tile = cg::tiled_partition<4>(cg::this_thread_block());
  if (tile.thread_rank() == 0) lock(world.locks);
  tile.sync();
  const int sum = cg::reduce(tile, 1, cg::plus<int>());
  EXPECT(tile.shfl(threadIdx.x, 3) == (threadIdx.x | 3) && tile.ballot(true) == 15);
  if (tile.thread_rank() == 0) add(0, sum), unlock(world.locks);
}

// What takes whichever lanes are there must not wait for the others. What names them all must.
__global__ void lanes_meet_again() {
  lock(world.locks);
  add(0, __popc(__activemask()) * cg::coalesced_threads().size());
  unlock(world.locks);
  EXPECT(__shfl_sync(kWarp, threadIdx.x, 5) == threadIdx.x / 32 * 32 + 5);
  EXPECT(__syncthreads_count(true) == kThreads);
}

__global__ void between_barriers() {
  __shared__ int word, total;
  if (threadIdx.x == 0) word = total = 0;
  for (int trip = 1; trip <= 3; ++trip) {
    __syncthreads();
    lock(&word);
    *static_cast<volatile int*>(&total) = *static_cast<volatile int*>(&total) + 1;
    unlock(&word);
    __syncthreads();
    EXPECT(total == trip * kThreads);
  }
}

// Each thread waits for the next, so the last has to go first.
__global__ void chain() {
  __shared__ volatile int values[kThreads + 1];
  values[threadIdx.x] = 0, values[kThreads] = 1;
  __syncthreads();
  while (values[threadIdx.x + 1] == 0) {
  }
  values[threadIdx.x] = values[threadIdx.x + 1] + 1;
  EXPECT(values[threadIdx.x] == kThreads + 1 - static_cast<int>(threadIdx.x));
}

// The two sides of a branch wait for each other in turn, so no order of the sides will do.
__global__ void ping_pong() {
  __shared__ volatile int ball;
  ball = 0;
  __syncthreads();
  if (threadIdx.x == 0) {
    for (int i = 0; i < 5; ++i) {
      while (ball != 2 * i) {
      }
      ball = 2 * i + 1;
    }
  } else if (threadIdx.x == 32) {
    for (int i = 0; i < 5; ++i) {
      while (ball != 2 * i + 1) {
      }
      ball = 2 * i + 2;
    }
  }
  __syncthreads();
  EXPECT(ball == 10);
}

template <bool kFirstWrites>
__global__ void writer_returns_early() {
  int* flag = &world.locks[blockIdx.x];
  if ((threadIdx.x == 0) == kFirstWrites) {
    atomicExch(flag, 1);
    return;
  }
  while (*flag == 0) __threadfence();
  atomicAdd(world.counts, 1);
}

__global__ void warps_with_roles() {
  __shared__ cuda::barrier<cuda::thread_scope_block> filled, emptied;
  __shared__ int buffer[32];
  if (threadIdx.x == 0) init(&filled, 64), init(&emptied, 64);
  __syncthreads();
  for (int trip = 0; trip < 3 && threadIdx.x < 64; ++trip) {
    if (threadIdx.x >= 32) {
      emptied.arrive_and_wait();
      buffer[threadIdx.x - 32] = trip;
      (void)filled.arrive();
    } else {
      (void)emptied.arrive();
      filled.arrive_and_wait();
      EXPECT(buffer[threadIdx.x] == trip);
    }
  }
}

// A function that cannot be inlined is safe if it releases what it takes.
__device__ void count_down(int depth) {
  lock(world.locks);
  add(0, 1);
  unlock(world.locks);
  if (depth > 0) count_down(depth - 1), count_down(depth - 1);
}

__global__ void recursion() { count_down(threadIdx.x % 2); }

World run(void (*kernel)()) {
  World after = {};
  OK(cudaMemcpyToSymbol(world, &after, sizeof after));
  kernel<<<kBlocks, kThreads>>>();
  OK(cudaGetLastError());
  OK(cudaMemcpyFromSymbol(&after, world, sizeof after));
  return after;
}

int main() {
  for (auto kernel : {through_functions, tickets, semaphore, gives_up_late, standard_atomics}) {
    EXPECT(run(kernel).counts[0] == kAll);
  }
  const World guarded = run(guards_in_a_loop), paired = run(two_locks);
  EXPECT(guarded.counts[0] + guarded.counts[1] + guarded.counts[2] + guarded.counts[3] == 4 * kAll);
  EXPECT(guarded.counts[4] == 4 * kAll);
  for (int i = 0; i < 5; ++i) EXPECT(paired.counts[i] == paired.slots[i]);
  EXPECT(run(table_with_busy_slots).counts[0] == 40);
  EXPECT(run(writer_returns_early<true>).counts[0] == kAll - kBlocks);
  EXPECT(run(writer_returns_early<false>).counts[0] == kBlocks);
  EXPECT(run(recursion).counts[0] == 2 * kAll);
  EXPECT(run(lock_for_a_warp).counts[0] == 2 * kAll);
  EXPECT(run(lock_for_a_tile).counts[0] == kAll);
  EXPECT(run(lanes_meet_again).counts[0] == kAll);
  expect::collect("locks for groups");
  RUN(between_barriers, kBlocks, kThreads);
  RUN(chain, kBlocks, kThreads);
  RUN(ping_pong, kBlocks, kThreads);
  RUN(warps_with_roles, kBlocks, kThreads);
  return finish();
}
