#include "diamond.cuh"

__global__ void BothSides() {
  Left();
  Right();
}

int Total() {
  BothSides<<<1, 2>>>();
  if (plugin) plugin();
  int result = 0;
  cudaMemcpyFromSymbol(&result, total, sizeof(result));
  return result;
}
