#include "plugin/plugin.h"

extern __device__ float weight(int lane);

extern "C" __global__ void blur(float* data) {
  data[threadIdx.x] = weight(threadIdx.x) * __shfl_down_sync(0xffffffff, data[threadIdx.x], 1);
}

int blur_on_device(float* data, int blocks) {
  blur<<<blocks, 32>>>(data);
  return cudaGetLastError();
}

extern "C" int unmarked() { return 1; }
