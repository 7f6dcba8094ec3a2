#include "diamond.cuh"

// Both sides have a variable of this name, and each must keep its own.
static __device__ volatile int weight = WEIGHT;

__device__ void SIDE() { Add(weight); }
