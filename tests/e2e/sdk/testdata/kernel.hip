#include <hip/hip_runtime.h>

#include <cmath>

extern "C" __global__ void root(float* x) { x[threadIdx.x] = std::sqrt(x[threadIdx.x]); }

hipError_t launch() {
  root<<<1, 1>>>(nullptr);
  return hipGetLastError();
}
