extern __device__ int triple(int n);
#include "thrice.cuh"
int main() {
  int n = 0, *device;
  if (cudaMalloc(&device, sizeof n) != cudaSuccess) return 1;
  run_thrice<<<1, 1>>>(device);
  cudaMemcpy(&n, device, sizeof n, cudaMemcpyDeviceToHost);
  return n != 27;
}
