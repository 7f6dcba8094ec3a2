// Streams for the CUDA tests, and a way to hold one up.
#ifndef RULES_HIP_TESTS_CPU_HARNESS_STREAMS_H_
#define RULES_HIP_TESTS_CPU_HARNESS_STREAMS_H_

#include <cuda_runtime.h>

#include <atomic>
#include <thread>

#include "tests/cpu/harness/harness.h"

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

#endif  // RULES_HIP_TESTS_CPU_HARNESS_STREAMS_H_
