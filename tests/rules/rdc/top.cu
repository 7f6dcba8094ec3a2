#include "diamond.cuh"

// The kernel comes before the host's use of this.
static __constant__ int sides;

__global__ void BothSides() {
  if (sides > 0) Left();
  if (sides > 1) Right();
}

int Total() {
  const int both = 2;
  cudaMemcpyToSymbol(sides, &both, sizeof both);
  BothSides<<<1, 2>>>();
  if (plugin) plugin();
  int result = 0;
  cudaMemcpyFromSymbol(&result, total, sizeof(result));
  return result;
}
