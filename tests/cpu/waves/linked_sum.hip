#include "tests/cpu/waves/linked.h"

__device__ int bias;

__device__ int BlockSum(int value) {
  __shared__ int total;
  if (threadIdx.x == 0) total = bias;
  __syncthreads();
  for (int step = warpSize / 2; step > 0; step /= 2) value += __shfl_down(value, step);
  if (__lane_id() == 0) atomicAdd(&total, value);
  __syncthreads();
  return total;
}
