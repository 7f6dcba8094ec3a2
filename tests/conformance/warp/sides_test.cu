// Warp functions and named barriers meet across the sides of a branch, as they do since Volta.
#include <cooperative_groups.h>

#include "tests/conformance/expect.h"

constexpr unsigned kAll = 0xffffffff;

__global__ void Shuffles() {
  const int self = threadIdx.x;
  int other;
  if (self % 2) {
    other = __shfl_xor_sync(kAll, 100 + self, 1);
    other += __shfl_sync(kAll, 1000, 0);
  } else {
    other = __shfl_xor_sync(kAll, 200 + self, 1);
    other -= __shfl_sync(kAll, 2000, 1);
  }
  EXPECT(other == (self % 2 ? 200 + self - 1 + 2000 : 100 + self + 1 - 1000));
}

__global__ void VotesInThreeSides() {
  unsigned votes;
  switch (threadIdx.x % 4) {
    case 0:
      votes = __ballot_sync(kAll, true);
      break;
    case 1:
      votes = __ballot_sync(kAll, false);
      break;
    default:
      votes = __ballot_sync(kAll, threadIdx.x % 4 == 3);
  }
  EXPECT(votes == 0x99999999);
}

__global__ void SyncsInALoop() {
  __shared__ int cells[64];
  for (int trip = 1; trip <= 3; ++trip) {
    if (threadIdx.x % 2 == 0) {
      __syncwarp();
      EXPECT(cells[threadIdx.x + 1] == trip);
    } else {
      cells[threadIdx.x] = trip;
      __syncwarp();
    }
    __syncwarp();
  }
}

__device__ int Sum(int value) {
  for (int distance = 16; distance > 0; distance /= 2) value += __shfl_xor_sync(kAll, value, distance);
  return value;
}

__global__ void FunctionsAndTiles() {
  namespace cg = cooperative_groups;
  EXPECT((threadIdx.x % 32 < 8 ? Sum(10) : Sum(1)) == 104);
  const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  EXPECT((tile.thread_rank() < 4 ? tile.shfl(1, 7) : tile.shfl(2, 0)) == (tile.thread_rank() < 4 ? 2 : 1));
}

__device__ int Swap(int value) { return __shfl_xor_sync(kAll, value, 1); }
__device__ int Give(int value) { return Swap(value) + 1; }
__device__ int Take() { return __shfl_xor_sync(kAll, 5, 1); }

__global__ void DifferentFunctions() {
  EXPECT((threadIdx.x % 2 ? Give(9) : Take()) == (threadIdx.x % 2 ? 6 : 9));
  EXPECT((threadIdx.x % 2 ? Swap(3) : __shfl_xor_sync(kAll, 4, 1)) == (threadIdx.x % 2 ? 4 : 3));
}

__device__ __noinline__ unsigned Companions() { return __ballot_sync(__activemask(), true); }

__global__ void SidesThatKeepApart() {
  unsigned votes;
  if (threadIdx.x % 2) {
    votes = __ballot_sync(0xaaaaaaaa, true);
    votes |= Companions();
  } else {
    votes = __ballot_sync(0x55555555, true);
    votes |= Companions() & 0x55555555;
  }
  EXPECT(votes == (threadIdx.x % 2 ? 0xaaaaaaaa : 0x55555555));
}

// The two warps share a wave of 64 lanes.
__global__ void ProducerAndConsumer() {
  __shared__ volatile int cells[32];
  for (int trip = 1; trip <= 3; ++trip) {
    if (threadIdx.x < 32) {
      asm volatile("bar.sync 1, 64;" ::: "memory");
      EXPECT(cells[threadIdx.x] == trip);
      asm volatile("bar.arrive 2, 64;" ::: "memory");
    } else {
      cells[threadIdx.x - 32] = trip;
      asm volatile("bar.arrive 1, 64;" ::: "memory");
      asm volatile("bar.sync 2, 64;" ::: "memory");
    }
  }
}

// The barrier counts the whole block, which comes to it at two places.
__global__ void TwoPlacesOfOneBarrier() {
  __shared__ volatile int cells[32];
  if (threadIdx.x < 32) {
    asm volatile("bar.sync 1, 64;" ::: "memory");
    EXPECT(cells[threadIdx.x] == 7);
  } else {
    cells[threadIdx.x - 32] = 7;
    asm volatile("bar.sync 1, 64;" ::: "memory");
  }
}

int main() {
  RUN(Shuffles, 1, 64);
  RUN(VotesInThreeSides, 1, 64);
  RUN(SyncsInALoop, 1, 64);
  RUN(FunctionsAndTiles, 1, 64);
  RUN(DifferentFunctions, 1, 64);
  RUN(SidesThatKeepApart, 1, 64);
  RUN(ProducerAndConsumer, 1, 64);
  RUN(TwoPlacesOfOneBarrier, 1, 64);
  return finish();
}
