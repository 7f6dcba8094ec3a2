// Thrust under the host compiler, with the same types as in a .cu file.
#include <thrust/detail/reference.h>  // First, to show that it stands alone.
#include <thrust/host_vector.h>

#include <numeric>

#if THRUST_DEVICE_SYSTEM != THRUST_DEVICE_SYSTEM_CUDA
#error "The system is not CUDA in a host file."
#endif

int sum_on_host(const thrust::host_vector<int>& values) {
  return std::accumulate(values.begin(), values.end(), 0);
}
