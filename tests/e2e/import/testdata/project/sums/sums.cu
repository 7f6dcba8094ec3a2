#include "sums.h"

__global__ void add(int* cells) { atomicAdd(cells, cells[1 + threadIdx.x]); }

int sum(const int* values, int count) {
  int* cells;
  if (cudaMallocManaged(&cells, (1 + count) * sizeof(int))) return -1;
  cells[0] = 0;
  for (int i = 0; i < count; i++) cells[1 + i] = values[i];
  add<<<1, count>>>(cells);
  return cudaDeviceSynchronize() ? -1 : cells[0];
}
