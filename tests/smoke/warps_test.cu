#include "blocks.h"

// The first lane of each warp adds the votes of its 32.
__global__ void CountOdd(int n, int* count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned votes = __ballot_sync(0xffffffff, i < n && i % 2 == 1);
  if (i % 32 == 0) atomicAdd(count, __popc(votes));
}

int main() {
  int* count;
  if (cudaMallocManaged(&count, sizeof *count) != cudaSuccess) return 2;
  *count = 0;
  CountOdd<<<BlocksFor(1000, 128), 128>>>(1000, count);
  if (cudaDeviceSynchronize() != cudaSuccess) return 2;
  return *count != 500;
}
