// The warp intrinsics, written in terms of warpSize so that they hold under CUDA, "warp32" and "native".
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "tests/conformance/expect.h"

#if RULES_HIP_COMPAT_NATIVE
using Mask = unsigned long long;
constexpr int kLanes = RULES_HIP_WAVE_SIZE;
#else
using Mask = unsigned;
constexpr int kLanes = 32;
#endif

constexpr Mask kAll = ~Mask{0} >> (8 * sizeof(Mask) - kLanes);

// The last warp of a block of this size is not full.
constexpr int kThreads = 128, kRagged = 128 + 11;

__device__ int thread() { return threadIdx.x + blockDim.x * threadIdx.y; }
__device__ int lane() { return thread() % kLanes; }
__device__ int value(int thread) { return thread * thread % 37 - 9; }

// The value of a lane of the caller's warp.
__device__ int value_in(int other_lane) { return value(thread() - lane() + other_lane); }

// The lanes of the caller's warp for which holds(lane) is true.
template <typename Predicate>
__device__ Mask lanes_where(Predicate holds) {
  Mask lanes = 0;
  for (int i = 0; i < kLanes; ++i) lanes |= Mask{holds(i)} << i;
  return lanes;
}

__global__ void shuffles() {
  const int mine = value(thread()), self = lane();
  EXPECT(warpSize == kLanes);
  for (int width = 1; width <= kLanes; width *= 2) {
    const int first = self - self % width, last = first + width - 1;
    for (int n : {0, 1, 5, 16, 31}) {
      EXPECT(__shfl_sync(kAll, mine, n, width) == value_in(first + n % width));
      EXPECT(__shfl_up_sync(kAll, mine, n, width) == value_in(self - n >= first ? self - n : self));
      EXPECT(__shfl_down_sync(kAll, mine, n, width) == value_in(self + n <= last ? self + n : self));
      EXPECT(__shfl_xor_sync(kAll, mine, n, width) == value_in((self ^ n) <= last ? self ^ n : self));
    }
  }
  // Lane numbers and distances wrap, and never reach into the next warp.
  EXPECT(__shfl_sync(kAll, mine, self - 1) == value_in((self + kLanes - 1) % kLanes));
  EXPECT(__shfl_sync(kAll, mine, kLanes + 3) == value_in(3));
  EXPECT(__shfl_xor_sync(kAll, mine, kLanes + 1) == value_in(self ^ 1));
  EXPECT(__shfl_down_sync(kAll, mine, kLanes) == mine);
  EXPECT(__shfl_up_sync(kAll, mine, kLanes + 1) == value_in(self > 0 ? self - 1 : 0));
}

__global__ void shuffles_of_other_types() {
  const int mine = value(thread()), next = value_in(lane() ^ 1);
  EXPECT(__shfl_xor_sync(kAll, mine / 3.0, 1) == next / 3.0);
  EXPECT(__shfl_xor_sync(kAll, mine * 0x100000001ll, 1) == next * 0x100000001ll);
  EXPECT(__shfl_xor_sync(kAll, static_cast<short>(mine), 1) == next);
  EXPECT(__half2float(__shfl_xor_sync(kAll, __float2half(mine), 1)) == next);
  EXPECT(__high2float(__shfl_xor_sync(kAll, __floats2half2_rn(0, mine), 1)) == next);
  EXPECT(__bfloat162float(__shfl_xor_sync(kAll, __float2bfloat16(mine), 1)) == next);
  EXPECT(__high2float(__shfl_xor_sync(kAll, __floats2bfloat162_rn(0, mine), 1)) == next);
}

__device__ int tickets;

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wsometimes-uninitialized"
// The variable is set in one lane only. An optimiser that took that for undefined would let every lane count.
__global__ void broadcast_of_an_unset_variable() {
  int ticket;
  if (lane() == 0) ticket = atomicAdd(&tickets, 1);
  ticket = __shfl_sync(kAll, ticket, 0);
  EXPECT(ticket >= 0 && ticket < kThreads / kLanes);
}
#pragma clang diagnostic pop

__global__ void votes() {
  const int warp = thread() / kLanes;
  const Mask present = lanes_where([](int i) { return thread() - lane() + i < kRagged; });
  EXPECT(__ballot_sync(kAll, value(thread()) > 0) ==
         (present & lanes_where([](int i) { return value_in(i) > 0; })));
  EXPECT((__any_sync(kAll, thread() == kLanes + 2) != 0) == (warp == 1));
  EXPECT((__all_sync(kAll, thread() != kLanes + 2) != 0) == (warp != 1));
  EXPECT((__uni_sync(kAll, thread() != kLanes + 2) != 0) == (warp != 1));
  EXPECT(__uni_sync(kAll, warp % 2));
}

// The lanes split into three groups, and a fourth that stays out.
__global__ void partial_masks() {
  const auto group_of = [](int i) { return value_in(i) & 3; };
  const int group = group_of(lane()), mine = value(thread());
  const Mask mask = lanes_where([=](int i) { return group_of(i) == group; });
  EXPECT(__match_any_sync(kAll, group) == mask);
  if (group == 3) return;

  int sum = 0, lowest = mine, highest = mine, last = 0;
  unsigned every = ~0u, some = 0, parity = 0;
  for (int i = 0; i < kLanes; ++i) {
    if (group_of(i) != group) continue;
    const int other = value_in(last = i);
    sum += other, lowest = min(lowest, other), highest = max(highest, other);
    every &= other, some |= other, parity ^= other;
  }
  EXPECT(__reduce_add_sync(mask, mine) == sum);
  EXPECT(__reduce_min_sync(mask, mine) == lowest);
  EXPECT(__reduce_max_sync(mask, mine) == highest);
  EXPECT(__reduce_and_sync(mask, static_cast<unsigned>(mine)) == every);
  EXPECT(__reduce_or_sync(mask, static_cast<unsigned>(mine)) == some);
  EXPECT(__reduce_xor_sync(mask, static_cast<unsigned>(mine)) == parity);
  EXPECT(__shfl_sync(mask, mine, last) == value_in(last));
  EXPECT(__ballot_sync(mask, true) == mask);
  EXPECT(__all_sync(mask, group_of(lane()) == group));
}

__global__ void whole_warp_reductions() {
  int sum = 0;
  unsigned highest = 0;
  for (int i = 0; i < kLanes; ++i)
    sum += value_in(i), highest = max(highest, static_cast<unsigned>(value_in(i)));
  EXPECT(__reduce_add_sync(kAll, value(thread())) == sum);
  EXPECT(__reduce_max_sync(kAll, static_cast<unsigned>(value(thread()))) == highest);
}

__global__ void matches() {
  const Mask like_me = lanes_where([](int i) { return i % 2 == lane() % 2; });
  EXPECT(__match_any_sync(kAll, static_cast<unsigned long long>(lane() % 2) << 40) == like_me);
  EXPECT(__match_any_sync(kAll, lane() % 2 ? 0.0f : -0.0f) == like_me);
  EXPECT(__match_any_sync(kAll, __int_as_float(0x7fc00000)) == kAll);
  int all = -1;
  EXPECT(__match_all_sync(kAll, thread() / kLanes, &all) == kAll && all);
  const bool odd_one_out = thread() / kLanes == 1;
  EXPECT(__match_all_sync(kAll, thread() == kLanes ? 1.0 : 2.0, &all) == (odd_one_out ? 0 : kAll));
  EXPECT((all == 0) == odd_one_out);
}

// CUDA does not promise that the lanes of a branch run together, only that no other lane is reported.
__global__ void active_lanes() {
  if (value(thread()) <= 0) return;
  const Mask active = __activemask();
  EXPECT(active >> lane() & 1);
  EXPECT((active & ~lanes_where([](int i) { return value_in(i) > 0; })) == 0);
}

__global__ void exchange_through_shared_memory() {
  __shared__ int cells[kThreads];
  cells[thread()] = value(thread());
  __syncwarp();
  const int other = cells[thread() ^ 7];
  __syncwarp(kAll);
  cells[thread()] = other;
  __syncwarp();
  EXPECT(other == value_in(lane() ^ 7) && cells[thread() ^ 7] == value(thread()));
}

// nvcc has dropped these for the GPUs that it still supports. They mean the same as with a full mask.
#ifdef __HIP__
__global__ void maskless_forms() {
  const int mine = value(thread());
  EXPECT(__shfl(mine, 3) == value_in(3));
  EXPECT(__shfl_up(mine, 3) == __shfl_up_sync(kAll, mine, 3));
  EXPECT(__shfl_down(mine, 3) == __shfl_down_sync(kAll, mine, 3));
  EXPECT(__shfl_xor(mine, 19) == value_in(lane() ^ 19));
  EXPECT(__half2float(__shfl(__float2half(mine), 3)) == value_in(3));
  EXPECT(__ballot(mine > 0) == lanes_where([](int i) { return value_in(i) > 0; }));
  EXPECT((__any(thread() == 2) != 0) == (thread() < kLanes));
  EXPECT((::__any(thread() == 2) != 0) == (thread() < kLanes));
  EXPECT((__all(thread() != 2) != 0) == (thread() >= kLanes));
}
#endif

int main() {
  cudaDeviceProp properties;
  OK(cudaGetDeviceProperties(&properties, 0));
  EXPECT(properties.warpSize == kLanes);

  RUN(shuffles, 1, dim3(16, kThreads / 16));
  RUN(shuffles_of_other_types, 1, kThreads);
  RUN(broadcast_of_an_unset_variable, 1, kThreads);
  RUN(votes, 1, kRagged);
  RUN(partial_masks, 1, kThreads);
  RUN(whole_warp_reductions, 1, kThreads);
  RUN(matches, 1, kThreads);
  RUN(active_lanes, 1, kThreads);
  RUN(exchange_through_shared_memory, 1, kThreads);
#ifdef __HIP__
  RUN(maskless_forms, 1, kThreads);
#endif
  return finish();
}
