#include "run.cuh"
int main() {
  int n = 0, *device;
  if (cudaMalloc(&device, sizeof n) != cudaSuccess) return 1;
  run_twice<<<1, 1>>>(device);
  cudaMemcpy(&n, device, sizeof n, cudaMemcpyDeviceToHost);
  return n != 9;
}
