// How every conformance program states what it expects, in a kernel or on the host, and how it ends. This is
// plain CUDA, so that nvcc and an NVIDIA GPU can confirm the same expectations.
#ifndef TESTS_CONFORMANCE_EXPECT_H_
#define TESTS_CONFORMANCE_EXPECT_H_

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

#define EXPECT(...) expect::record((__VA_ARGS__), __LINE__)

// In every CUDA library, success is status 0. What follows a failed call would only mislead.
#define OK(...) expect::succeed((__VA_ARGS__), #__VA_ARGS__, __LINE__)

// Launches a kernel that takes no argument, and waits for it.
#define RUN(kernel, ...)     \
  kernel<<<__VA_ARGS__>>>(); \
  expect::collect(#kernel)

inline int failures = 0;

inline int finish() {
  std::printf("%d failures\n", failures);
  return failures != 0;
}

namespace expect {

inline void succeed(int status, const char* text, int line) {
  if (status == 0) return;
  std::printf("line %d: status %d from %s\n", line, status, text);
  std::exit(2);
}

inline void record_on_host(bool holds, unsigned line) {
  if (!holds) std::printf("FAILED on the host: line %u\n", line);
  failures += !holds;
}

#ifndef __CUDACC__

inline void record(bool holds, unsigned line) { record_on_host(holds, line); }

#else

struct Tally {
  unsigned checked, failed, first_line, first_thread;
};

__device__ Tally device_tally;

__host__ __device__ __noinline__ void record(bool holds, unsigned line) {
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
  device_tally.checked = 1;
  if (!holds && atomicAdd(&device_tally.failed, 1) == 0) {
    device_tally.first_line = line;
    device_tally.first_thread = threadIdx.x;
  }
#else
  record_on_host(holds, line);
#endif
}

inline void collect(const char* kernel) {
  Tally tally = {};
  const Tally fresh = {};
  OK(cudaGetLastError());
  OK(cudaMemcpyFromSymbol(&tally, device_tally, sizeof tally));
  OK(cudaMemcpyToSymbol(device_tally, &fresh, sizeof fresh));
  if (!tally.checked) {
    std::printf("FAILED %s: it checked nothing\n", kernel);
  } else if (tally.failed) {
    std::printf("FAILED %s: %u times, first at line %u in thread %u\n", kernel, tally.failed,
                tally.first_line, tally.first_thread);
  } else {
    std::printf("ok %s\n", kernel);
  }
  failures += !tally.checked || tally.failed;
}

#endif  // __CUDACC__

}  // namespace expect

#endif  // TESTS_CONFORMANCE_EXPECT_H_
