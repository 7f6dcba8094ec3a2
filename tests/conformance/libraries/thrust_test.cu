// Thrust's CUDA back end by name: streams, allocators, errors. The shared cases cover sorting.
#include <thrust/complex.h>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system/cuda/vector.h>
#include <thrust/system_error.h>
#include <thrust/transform.h>

#include "tests/conformance/expect.h"

// In thrust_on_host.cc.
int sum_on_host(const thrust::host_vector<int>& values);

#if THRUST_DEVICE_SYSTEM != THRUST_DEVICE_SYSTEM_CUDA
#error A project would leave out its code for the GPU.
#endif

struct CountingAllocator {
  using value_type = char;

  char* allocate(std::ptrdiff_t size) {
    char* memory = nullptr;
    OK(cudaMalloc(&memory, size));
    ++allocations;
    return memory;
  }

  void deallocate(char* memory, size_t) {
    OK(cudaFree(memory));
    ++frees;
  }

  int allocations = 0, frees = 0;
};

struct SquaredLength {
  __host__ __device__ int operator()(int x) const { return thrust::norm(thrust::complex<float>(x, 1)); }
};

int main() {
  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  thrust::cuda::vector<int> squares(100);
  const thrust::counting_iterator<int> first(0);
  thrust::transform(thrust::cuda::par_nosync.on(stream), first, first + 100, squares.begin(),
                    SquaredLength());

  CountingAllocator allocator;
  EXPECT(thrust::reduce(thrust::cuda::par(allocator).on(stream), squares.begin(), squares.end()) == 328450);
  EXPECT(allocator.allocations > 0 && allocator.frees == allocator.allocations);
  OK(cudaStreamDestroy(stream));

  EXPECT(sum_on_host(thrust::host_vector<int>(squares.begin(), squares.end())) == 328450);

  thrust::device_vector<int> kept(100);
  const auto end = thrust::copy_if(first, first + 100, squares.begin(), kept.begin(), cuda::std::identity());
  EXPECT(end == kept.end() && kept.back() == 99);

  const thrust::system_error error(cudaErrorInvalidValue, thrust::cuda_category());
  EXPECT(error.code().value() == cudaErrorInvalidValue);
  return finish();
}
