#include "scale.h"

// This kernel has a bug on purpose. docs/tutorial.md finds it.
__global__ void ScaleKernel(float* values, int n, float factor) {
  const int i = blockIdx.x * BLOCK_SIZE + threadIdx.x;
  if (i <= n) values[i] *= factor;
}

bool Scale(float* values, int n, float factor) {
  float* copy;
  if (cudaMalloc(&copy, n * sizeof(float)) != cudaSuccess) return false;
  cudaMemcpy(copy, values, n * sizeof(float), cudaMemcpyHostToDevice);
  ScaleKernel<<<(n + BLOCK_SIZE - 1) / BLOCK_SIZE, BLOCK_SIZE>>>(copy, n, factor);
  cudaMemcpy(values, copy, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(copy);
  return cudaGetLastError() == cudaSuccess;
}
