/* The runtime API from C, through the host compiler, with the struct and enum keywords that C needs. */
#include <cuda_runtime_api.h>

int c_warp_size(void) {
  struct cudaDeviceProp prop;
  const enum cudaError status = cudaGetDeviceProperties(&prop, 0);
  return status == cudaSuccess ? prop.warpSize : -1;
}

int c_round_trip(int value) {
  const enum cudaMemcpyKind kind = cudaMemcpyDefault;
  void *pinned, *device;
  int result = -1;
  if (cudaMallocHost(&pinned, sizeof value) || cudaMalloc(&device, sizeof value)) return -1;
  *(int*)pinned = value;
  cudaMemcpy(device, pinned, sizeof value, kind);
  cudaMemcpy(&result, device, sizeof value, kind);
  cudaFree(device);
  cudaFreeHost(pinned);
  return result;
}
