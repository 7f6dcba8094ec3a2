// OpenMP in the host code of a CUDA file, with one runtime for that and for the host compiler's.
#include <omp.h>

#include "tests/conformance/expect.h"

#ifndef _OPENMP
#error "Both passes have the macro."
#endif

int threads_in_host_file();

constexpr int kThreads = 3;

__host__ __device__ int sum_below(int limit) {
  int sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < limit; ++i) sum += i;
  return sum;
}

template <typename Body>
__global__ void call(Body body) {
  body();
}

int main() {
  int* slices = nullptr;
  OK(cudaMallocManaged(&slices, kThreads * sizeof(int)));
  OK(cudaMemset(slices, 0, kThreads * sizeof(int)));
  omp_set_num_threads(kThreads);
#pragma omp parallel
  {
    const int thread = omp_get_thread_num();
    call<<<1, 1>>>([=] __device__() { slices[thread] = sum_below(thread + 3); });
  }
  OK(cudaDeviceSynchronize());
  EXPECT(slices[0] == 3 && slices[1] == 6 && slices[2] == 10);
  EXPECT(sum_below(100) == 4950);
  EXPECT(threads_in_host_file() == kThreads);
  return finish();
}
