// Thrust under the host compiler, with the same types as in a .cu file.
#include <thrust/host_vector.h>
#include <thrust/reduce.h>

int sum_on_host(const thrust::host_vector<int>& values) {
  return thrust::reduce(values.begin(), values.end());
}
