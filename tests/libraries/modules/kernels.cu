// The module that load_test loads.
#include "tests/libraries/modules/step.h"

static __constant__ int factor = 1;
__device__ int launches;
__managed__ int total = 100;

extern "C" __global__ void sum_warps(int* items) {
  int sum = items[threadIdx.x] * factor;
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_xor_sync(0xffffffff, sum, distance);
  items[threadIdx.x] = step(sum);
  if (threadIdx.x == 0) total += ++launches;
}

extern "C" __global__ void fill(int first, float step, float* items) {
  items[blockIdx.x * blockDim.x + threadIdx.x] = first + step * blockIdx.x;
}

__global__ void root(float* item) { *item = sqrtf(*item); }
