#include "shared.cuh"

__global__ void Root(Number* z) { z[threadIdx.x] = thrust::sqrt(z[threadIdx.x]); }
