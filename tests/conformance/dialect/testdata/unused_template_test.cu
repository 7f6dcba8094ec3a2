// A device function of a template is never used, and names what its base does not have. Its twin is used.
#include "case.h"

template <int>
struct Base {};

template <int kBy>
struct Scale : Base<kBy> {
  static __device__ int up(int x) { return x * kBy; }
#ifdef __CUDA_ARCH__  // Only the device pass of nvcc lets it through.
  static __device__ int down(int x) { return x / by; }
#endif
};

__global__ void scale(int* items) { items[0] = Scale<6>::up(items[0]); }

int main() {
  EXPECT(run<int>(scale, 1, {7})[0] == 42);
  return verdict();
}
