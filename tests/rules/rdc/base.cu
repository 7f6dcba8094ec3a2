#include "diamond.cuh"

__device__ int total = 1;
void (*plugin)();

__device__ void Add(int amount) { atomicAdd(&total, amount); }
