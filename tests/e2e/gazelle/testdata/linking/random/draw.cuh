#pragma once
#include <curand_kernel.h>

__device__ inline float Draw(curandState* state) { return curand_uniform(state); }
