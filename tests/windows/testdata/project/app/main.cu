#include <cuda_bf16.h>

#include <cstdio>
#include <stdexcept>
#include <vector>

#include "plugin/plugin.h"

#if !defined(NOMINMAX) || !defined(WIN32_LEAN_AND_MEAN) || !defined(_DLL) || __cplusplus != 202002L
#error "a flag did not arrive"
#endif

extern "C" void report(const char* folder);

template <int Factor>
__global__ void scale(float* data, __nv_bfloat16 offset) {
  atomicAdd(&data[threadIdx.x], Factor * sinf(__bfloat162float(offset)));
}

int main(int argc, char**) {
  std::vector<float> host(64, 1.5f);
  float* device;
  cudaMalloc(&device, host.size() * sizeof(float));
  cudaMemcpy(device, host.data(), host.size() * sizeof(float), cudaMemcpyHostToDevice);
  scale<FORCED><<<3, 64, 128>>>(device, __float2bfloat16(argc));
  if (cudaGetLastError() != cudaSuccess || blur_on_device(device, 5) != cudaSuccess) return 1;
  try {
    report(host.at(64) ? "" : "");
  } catch (const std::out_of_range&) {
    report(FOLDER);
  }
  return cudaFree(device);
}
