// Relocatable device code: the kernel's sites and shared memory are in another file.
#include "tests/cpu/waves/linked.h"

#include "tests/cpu/harness/buffer.h"

static __global__ void Sum(int* out) { out[threadIdx.x] = BlockSum(threadIdx.x); }

TEST(ABlockSumFromAnotherFile) {
  const int value = 1000000;
  EXPECT(hipMemcpyToSymbol(HIP_SYMBOL(bias), &value, sizeof value) == hipSuccess);
  Buffer<int> out(256);
  Sum<<<1, 256>>>(out);
  EXPECT_EACH(out, value + 255 * 256 / 2);
}
