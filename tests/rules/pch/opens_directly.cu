#include <thrust/complex.h>

#include <vector>

__global__ void Square(thrust::complex<double>* z) { z[threadIdx.x] *= z[threadIdx.x]; }

std::vector<thrust::complex<double>> Ones(int count) {
  return std::vector<thrust::complex<double>>(count, 1);
}
