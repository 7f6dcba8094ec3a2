// What the cuda_arch, cuda_version and fast_math attributes do. The target says what to expect in WANT_*
// macros.
#include <cuda.h>

#include "tests/conformance/expect.h"

// An undefined macro counts as 0.
__host__ __device__ int claimed_arch() {
#ifdef __CUDA_ARCH__
  return __CUDA_ARCH__;
#else
  return 0;
#endif
}

#if WANT_VERSION
static_assert(CUDART_VERSION == WANT_VERSION && CUDA_VERSION == WANT_VERSION, "");
static_assert(1000 * __CUDACC_VER_MAJOR__ + 10 * __CUDACC_VER_MINOR__ == WANT_VERSION, "");
#elif defined(CUDART_VERSION) || defined(CUDA_VERSION) || defined(__CUDACC_VER_MAJOR__)
#error "cuda_version = 0 must leave the version macros undefined"
#endif

#if !defined(__CUDACC__) || !defined(__NVCC__) || defined(__USE_FAST_MATH__) != WANT_FAST_MATH
#error "the macros that identify the compiler are wrong"
#endif

__global__ void claims() { EXPECT(claimed_arch() == WANT_ARCH); }

__device__ float zero = 0;

__global__ void math() {
  const float x = 20 + threadIdx.x + zero;
  EXPECT(fabs(expf(x) / exp(double{x}) - 1) < 1e-5 && fabs(logf(x) - log(double{x})) < 1e-5);
  EXPECT((__syncthreads_and(expf(x) == __expf(x)) != 0) == WANT_FAST_MATH);
  // Clang's -ffast-math would break these.
  EXPECT(isnan(zero / zero) && isinf(1 / zero) && expf(-1 / zero) == 0 && (x + 1e30f) - 1e30f == 0);
}

int main() {
  EXPECT(claimed_arch() == 0);
  RUN(claims, 1, 1);
  RUN(math, 1, 32);
  return finish();
}
