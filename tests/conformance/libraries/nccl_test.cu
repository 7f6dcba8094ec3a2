// NCCL among a group of one.
#include <nccl.h>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

int main() {
  const int device = 0;
  ncclComm_t group;
  cudaStream_t stream;
  OK(ncclCommInitAll(&group, 1, &device));
  OK(cudaStreamCreate(&stream));
  Array<__nv_bfloat16> mine{__float2bfloat16(1), __float2bfloat16(2)}, sums(2);
  OK(ncclAllReduce(mine, sums, 2, ncclBfloat16, ncclSum, group, stream));
  EXPECT(near(sums.read(), {1, 2}));
  OK(cudaStreamDestroy(stream));
  OK(ncclCommDestroy(group));
  return finish();
}
