// Device memory in which kernels leave their results, and how those are compared.
#ifndef RULES_HIP_TESTS_CPU_HARNESS_BUFFER_H_
#define RULES_HIP_TESTS_CPU_HARNESS_BUFFER_H_

#include <string>
#include <vector>

#include "tests/cpu/harness/harness.h"

// The tests that are plain CUDA also build with nvcc, so that an NVIDIA GPU can vouch for them.
#if __has_include(<hip/hip_runtime.h>)
#include <hip/hip_runtime.h>
#define RUNTIME(name) hip##name
#else
#include <cuda_runtime.h>
#define RUNTIME(name) cuda##name
#endif

// A call that must fail, and leave its code as the last error.
#define FAILS(call, error) \
  EXPECT_EQ(call, error);  \
  EXPECT_EQ(RUNTIME(GetLastError)(), error)

// Waits for the device, and compares each element of a buffer with `expected`, an expression in `i`.
#define EXPECT_EACH(buffer, expected) \
  ExpectEach(__FILE__, __LINE__, buffer, [&]([[maybe_unused]] int i) { return expected; })

#ifdef __HIP__
inline int WaveSize() {
  int size = 0;
  OK(hipDeviceGetAttribute(&size, hipDeviceAttributeWarpSize, 0));
  return size;
}
#endif

template <typename T>
class Buffer {
 public:
  explicit Buffer(const std::vector<T>& values) : size_(values.size()) {
    OK(RUNTIME(Malloc)(&data_, size_ * sizeof(T)));
    OK(RUNTIME(Memcpy)(data_, values.data(), size_ * sizeof(T), RUNTIME(MemcpyHostToDevice)));
    OK(RUNTIME(DeviceSynchronize)());
  }
  // Holds zeros.
  explicit Buffer(size_t size) : Buffer(std::vector<T>(size)) {}
  Buffer(const Buffer&) = delete;
  ~Buffer() { OK(RUNTIME(Free)(data_)); }

  T* get() const { return data_; }
  operator T*() const { return data_; }
  int size() const { return size_; }

  std::vector<T> Read() const {
    std::vector<T> values(size_);
    OK(RUNTIME(Memcpy)(values.data(), data_, size_ * sizeof(T), RUNTIME(MemcpyDeviceToHost)));
    return values;
  }

 private:
  T* data_ = nullptr;
  size_t size_;
};

template <typename T, typename Expected>
void ExpectEach(const char* file, int line, const Buffer<T>& buffer, Expected expected) {
  if (RUNTIME(GetLastError)() != 0 || RUNTIME(DeviceSynchronize)() != 0)
    return Expect(false, "that the launch succeeded", file, line);
  const std::vector<T> values = buffer.Read();
  for (int i = 0; i < buffer.size(); ++i) {
    if (const T wanted = expected(i); values[i] != wanted) {
      const std::string claim = "element " + std::to_string(i) + ", " + std::to_string(values[i]) +
                                " == " + std::to_string(wanted) + ",";
      return Expect(false, claim.c_str(), file, line);
    }
  }
}

#endif  // RULES_HIP_TESTS_CPU_HARNESS_BUFFER_H_
