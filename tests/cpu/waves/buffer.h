// Where kernels leave their results, and how those are compared.
#ifndef RULES_HIP_TESTS_CPU_WAVES_BUFFER_H_
#define RULES_HIP_TESTS_CPU_WAVES_BUFFER_H_

#include <hip/hip_runtime.h>

#include <string>

#include "tests/cpu/check/check.h"

inline int WaveSize() {
  int size = 0;
  OK(hipDeviceGetAttribute(&size, hipDeviceAttributeWarpSize, 0));
  return size;
}

// Waits for the device, and compares each element of a buffer with `expected`, an expression in `i`.
#define EXPECT_EACH(buffer, expected) \
  ExpectEach(__FILE__, __LINE__, buffer, [&]([[maybe_unused]] int i) { return expected; })

// Zeroed memory that both the host and the device can use.
template <typename T>
class Buffer {
 public:
  explicit Buffer(int size) : size_(size) {
    EXPECT(hipMallocManaged(&data_, size * sizeof(T)) == hipSuccess);
    for (int i = 0; i < size; ++i) data_[i] = T();
  }
  Buffer(const Buffer&) = delete;
  ~Buffer() { EXPECT(hipFree(data_) == hipSuccess); }

  operator T*() const { return data_; }
  T* data() const { return data_; }
  int size() const { return size_; }

 private:
  T* data_ = nullptr;
  int size_;
};

template <typename T, typename Expected>
void ExpectEach(const char* file, int line, const Buffer<T>& buffer, Expected expected) {
  if (hipGetLastError() != hipSuccess || hipDeviceSynchronize() != hipSuccess)
    return Expect(false, "that the launch succeeded", file, line);
  for (int i = 0; i < buffer.size(); ++i) {
    if (const T wanted = expected(i); buffer[i] != wanted) {
      const std::string claim = "element " + std::to_string(i) + ", " + std::to_string(buffer[i]) +
                                " == " + std::to_string(wanted) + ",";
      return Expect(false, claim.c_str(), file, line);
    }
  }
}

#endif  // RULES_HIP_TESTS_CPU_WAVES_BUFFER_H_
