// Inputs, and the plain arithmetic that results are compared with.
#ifndef RULES_HIP_TESTS_CPU_BLAS_REFERENCE_H_
#define RULES_HIP_TESTS_CPU_BLAS_REFERENCE_H_

#include <cublas_v2.h>

#include <vector>

#include "tests/cpu/harness/buffer.h"

class Cublas {
 public:
  Cublas() { OK(cublasCreate(&handle_)); }
  Cublas(const Cublas&) = delete;
  ~Cublas() { OK(cublasDestroy(handle_)); }

  operator cublasHandle_t() const { return handle_; }

 private:
  cublasHandle_t handle_ = nullptr;
};

// Integers from -3 to 3. Their sums of products are exact in any order, so results can be compared exactly.
template <typename T>
std::vector<T> SmallIntegers(size_t count, unsigned seed) {
  std::vector<T> values;
  while (values.size() < count) {
    seed = seed * 1664525 + 1013904223;
    values.push_back(static_cast<T>(static_cast<float>((seed >> 16) % 7) - 3));
  }
  return values;
}

// A column-major matrix, or its transpose.
template <typename T>
struct View {
  double operator()(int row, int column) const {
    return op == CUBLAS_OP_N ? data[row + column * leading] : data[column + row * leading];
  }

  const T* data;
  int leading;
  cublasOperation_t op = CUBLAS_OP_N;
};

template <typename T>
double ProductAt(const View<T>& a, const View<T>& b, int depth, int row, int column) {
  double sum = 0;
  for (int k = 0; k < depth; ++k) sum += a(row, k) * b(k, column);
  return sum;
}

#endif  // RULES_HIP_TESTS_CPU_BLAS_REFERENCE_H_
