// A small harness: CASE registers a test, and main.cc runs them all.
#ifndef RULES_HIP_TESTS_CPU_WAVES_CHECK_H_
#define RULES_HIP_TESTS_CPU_WAVES_CHECK_H_

#include <hip/hip_runtime.h>

#include <cstddef>
#include <string>

bool Register(const char* name, void (*body)());
void Fail(const char* file, int line, const std::string& message);
int WaveSize();

#define CASE(name)                                             \
  static void name();                                          \
  static const bool name##_registered = Register(#name, name); \
  static void name()

#define EXPECT(condition) ((condition) ? void() : Fail(__FILE__, __LINE__, #condition))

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
    return Fail(file, line, "the launch failed");
  for (int i = 0; i < buffer.size(); ++i) {
    if (const T wanted = expected(i); buffer[i] != wanted) {
      return Fail(file, line,
                  "element " + std::to_string(i) + " is " + std::to_string(buffer[i]) + ", not " +
                      std::to_string(wanted));
    }
  }
}

#endif  // RULES_HIP_TESTS_CPU_WAVES_CHECK_H_
