#include "solver.h"

#include <cublas_v2.h>
#include <cuda_runtime.h>

namespace {

template <typename T>
class DeviceArray {
 public:
  explicit DeviceArray(int size) : bytes_(size * sizeof(T)) { cudaMalloc(&data_, bytes_); }
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;
  ~DeviceArray() { cudaFree(data_); }

  T* get() const { return data_; }
  bool Upload(const T* host) {
    return cudaMemcpy(data_, host, bytes_, cudaMemcpyHostToDevice) == cudaSuccess;
  }
  bool Download(T* host) const {
    return cudaMemcpy(host, data_, bytes_, cudaMemcpyDeviceToHost) == cudaSuccess;
  }

 private:
  const size_t bytes_;
  T* data_ = nullptr;
};

// The batched calls take an array of pointers.
__global__ void PointAt(double* first, int stride, int count, double** pointers) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) pointers[i] = first + i * stride;
}

__global__ void CountNonzero(const int* values, int count, int* total) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count && values[i] != 0) atomicAdd(total, 1);
}

}  // namespace

int SolveBatch(int n, int count, const double* matrices, double* vectors) {
  DeviceArray<double> a(n * n * count), b(n * count);
  DeviceArray<double*> each_a(count), each_b(count);
  DeviceArray<int> pivots(n * count), zero_pivots(count), total(1);
  int singular = 0, bad_argument = 0;
  cublasHandle_t blas;
  if (!a.Upload(matrices) || !b.Upload(vectors) || !total.Upload(&singular) || cublasCreate(&blas)) return -1;

  const int blocks = (count + 127) / 128;
  PointAt<<<blocks, 128>>>(a.get(), n * n, count, each_a.get());
  PointAt<<<blocks, 128>>>(b.get(), n, count, each_b.get());
  const bool failed = cublasDgetrfBatched(blas, n, each_a.get(), n, pivots.get(), zero_pivots.get(), count) ||
                      cublasDgetrsBatched(blas, CUBLAS_OP_N, n, 1, each_a.get(), n, pivots.get(),
                                          each_b.get(), n, &bad_argument, count);
  CountNonzero<<<blocks, 128>>>(zero_pivots.get(), count, total.get());
  cublasDestroy(blas);
  return !failed && !bad_argument && b.Download(vectors) && total.Download(&singular) ? singular : -1;
}
