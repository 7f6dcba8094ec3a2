#include "counter.h"

__host__ __device__ void Counter::Add(int step) { value += step; }
