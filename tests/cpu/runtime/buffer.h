// Device memory, and a way to hold a stream up, for the CUDA tests.
#ifndef RULES_HIP_TESTS_CPU_RUNTIME_BUFFER_H_
#define RULES_HIP_TESTS_CPU_RUNTIME_BUFFER_H_

#include <cuda_runtime.h>

#include <atomic>
#include <thread>
#include <vector>

#include "tests/cpu/check/check.h"

// A call that must fail, and leave its code as the last error.
#define FAILS(call, error) \
  EXPECT_EQ(call, error);  \
  EXPECT_EQ(cudaGetLastError(), error)

template <typename T>
class Buffer {
 public:
  explicit Buffer(const std::vector<T>& values) : size_(values.size()) {
    OK(cudaMalloc(&data_, size_ * sizeof(T)));
    OK(cudaMemcpy(data_, values.data(), size_ * sizeof(T), cudaMemcpyHostToDevice));
    OK(cudaDeviceSynchronize());
  }
  explicit Buffer(size_t size) : Buffer(std::vector<T>(size)) {}
  Buffer(const Buffer&) = delete;
  ~Buffer() { OK(cudaFree(data_)); }

  T* get() const { return data_; }

  std::vector<T> Read() const {
    std::vector<T> values(size_);
    OK(cudaMemcpy(values.data(), data_, size_ * sizeof(T), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  T* data_ = nullptr;
  size_t size_;
};

class OwnStream {
 public:
  explicit OwnStream(unsigned flags = cudaStreamDefault) { OK(cudaStreamCreateWithFlags(&stream_, flags)); }
  OwnStream(const OwnStream&) = delete;
  ~OwnStream() { OK(cudaStreamDestroy(stream_)); }

  operator cudaStream_t() const { return stream_; }

 private:
  cudaStream_t stream_ = nullptr;
};

// Keeps a stream's later work pending until Open.
class Gate {
 public:
  explicit Gate(cudaStream_t stream) : stream_(stream) { OK(cudaLaunchHostFunc(stream, Wait, &open_)); }

  void Open() {
    open_ = true;
    OK(cudaStreamSynchronize(stream_));
  }

 private:
  static void Wait(void* open) {
    while (!*static_cast<std::atomic<bool>*>(open)) std::this_thread::yield();
  }

  cudaStream_t stream_;
  std::atomic<bool> open_{false};
};

#endif  // RULES_HIP_TESTS_CPU_RUNTIME_BUFFER_H_
