// Under `ulimit -v`, as under valgrind, a program has far fewer addresses than the device would reserve.
#include <sys/resource.h>

#include "tests/cpu/harness/harness.h"

namespace {

__global__ void Mark(int* cell) { *cell = 7; }

TEST(AllocatesWithFewAddresses) {
  const rlimit limit = {7ull << 30, 7ull << 30};
  EXPECT(setrlimit(RLIMIT_AS, &limit) == 0);
  int *cell = nullptr, value = 0;
  OK(cudaMalloc(&cell, 1 << 20));
  Mark<<<1, 1>>>(cell);
  OK(cudaMemcpy(&value, cell, sizeof value, cudaMemcpyDeviceToHost));
  EXPECT(value == 7);
}

}  // namespace
