#include <assert.h>
#include <cuda_fp16.h>
#include <stdio.h>

#include <algorithm>
#include <complex>

__global__ void Checked(float* x, int n) {
  assert(n > 0);
  x[threadIdx.x] = __shfl_xor_sync(0xffffffff, sinf(x[threadIdx.x]), 1) + std::max(n, 3);
  if (n == 7) printf("%d\n", n);
}

__global__ void Halves(__half* x, std::complex<float>* z) {
  x[threadIdx.x] = __hadd(x[threadIdx.x], __float2half(z->real()));
}

// Clang's headers pick other instructions for this under __CLANG_GPU_APPROX_TRANSCENDENTALS__.
__global__ void Accumulate(float* x) { atomicAdd(x, cosf(x[1])); }
