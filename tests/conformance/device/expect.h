// Expectations that are checked where the value is computed, in a kernel or on the host. This is plain CUDA,
// so that nvcc can build the same tests.
#ifndef TESTS_CONFORMANCE_DEVICE_EXPECT_H_
#define TESTS_CONFORMANCE_DEVICE_EXPECT_H_

#include <cstdio>

#include "tests/conformance/verdict.h"

#define EXPECT(...) expect::record((__VA_ARGS__), __LINE__)

// Launches a kernel that takes no argument, and waits for it.
#define RUN(kernel, ...)     \
  kernel<<<__VA_ARGS__>>>(); \
  expect::collect(#kernel)

namespace expect {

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
  if (!holds) std::printf("FAILED on the host: line %u\n", line);
  failures += !holds;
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

}  // namespace expect

#endif  // TESTS_CONFORMANCE_DEVICE_EXPECT_H_
