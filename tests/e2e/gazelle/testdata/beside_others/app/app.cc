#include <cuda_runtime.h>
#include "gpu/clamp.cuh"
int run() { return clamp(cudaSuccess); }
