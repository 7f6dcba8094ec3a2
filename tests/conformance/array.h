// Device memory for the programs that check a library's results on the host.
#ifndef TESTS_CONFORMANCE_ARRAY_H_
#define TESTS_CONFORMANCE_ARRAY_H_

#include <cmath>
#include <cstdio>
#include <vector>

#include "tests/conformance/expect.h"

template <typename T>
bool near(const std::vector<T>& got, const std::vector<double>& want, double tolerance = 1e-4) {
  bool same = got.size() == want.size();
  for (size_t i = 0; same && i < got.size(); ++i) {
    const double value = static_cast<float>(got[i]);
    same = std::fabs(value - want[i]) <= tolerance;
    if (!same) std::printf("element %zu is %g, not %g\n", i, value, want[i]);
  }
  return same;
}

// An array in device memory.
template <typename T>
class Array {
 public:
  Array(const std::vector<T>& values) : size_(values.size()) {
    OK(cudaMalloc(&data_, size_ * sizeof(T)));
    OK(cudaMemcpy(data_, values.data(), size_ * sizeof(T), cudaMemcpyHostToDevice));
  }
  Array(std::initializer_list<T> values) : Array(std::vector<T>(values)) {}
  explicit Array(size_t size) : Array(std::vector<T>(size)) {}
  Array(const Array&) = delete;
  ~Array() { cudaFree(data_); }

  T* data() const { return data_; }
  operator T*() const { return data_; }

  std::vector<T> read() const {
    std::vector<T> values(size_);
    OK(cudaDeviceSynchronize());
    OK(cudaMemcpy(values.data(), data_, size_ * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  T* data_ = nullptr;
  size_t size_;
};

using Ints = std::vector<int>;

#endif  // TESTS_CONFORMANCE_ARRAY_H_
