extern __device__ int triple(int n);
__global__ void run(int* n) { *n = triple(7); }
int main() {
  int n = 0, *device;
  if (cudaMalloc(&device, sizeof n) != cudaSuccess) return 1;
  run<<<1, 1>>>(device);
  cudaMemcpy(&n, device, sizeof n, cudaMemcpyDeviceToHost);
  return n != 21;
}
