#include "fill.cuh"

__global__ void Fill(int* value) { *value = VALUE; }
