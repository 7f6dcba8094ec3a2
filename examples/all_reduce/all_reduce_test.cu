// Sums a vector across two GPUs with NCCL, which RCCL stands in for.

#include <cuda_runtime.h>
#include <nccl.h>
#include <stdio.h>

#define CHECK(call)                                      \
  if (int status = (call)) {                             \
    printf("%s failed with status %d\n", #call, status); \
    return 1;                                            \
  }

constexpr int kDevices = 2, kSize = 256;

__global__ void Fill(float* values, int device) { values[threadIdx.x] = (device + 1) * threadIdx.x; }

int main() {
  ncclComm_t ranks[kDevices];
  float* values[kDevices];
  CHECK(ncclCommInitAll(ranks, kDevices, nullptr));
  for (int device = 0; device < kDevices; ++device) {
    CHECK(cudaSetDevice(device));
    CHECK(cudaMalloc(&values[device], kSize * sizeof(float)));
    Fill<<<1, kSize>>>(values[device], device);
  }

  CHECK(ncclGroupStart());
  for (int device = 0; device < kDevices; ++device) {
    CHECK(ncclAllReduce(values[device], values[device], kSize, ncclFloat, ncclSum, ranks[device], nullptr));
  }
  CHECK(ncclGroupEnd());

  int wrong = 0;
  for (int device = 0; device < kDevices; ++device) {
    float sums[kSize];
    CHECK(cudaSetDevice(device));
    CHECK(cudaMemcpy(sums, values[device], sizeof(sums), cudaMemcpyDeviceToHost));
    for (int i = 0; i < kSize; ++i) wrong += sums[i] != i * kDevices * (kDevices + 1) / 2;
    CHECK(cudaFree(values[device]));
    CHECK(ncclCommDestroy(ranks[device]));
  }
  printf("%d sums are wrong\n", wrong);
  return wrong != 0;
}
