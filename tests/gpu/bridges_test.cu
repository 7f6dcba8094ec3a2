// Calls of CUDA's runtime that HIP's refuses or gives another meaning.
#include <algorithm>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

__global__ void corners(unsigned* seen) {
  if (threadIdx.x != 0 || blockIdx.x % (gridDim.x - 1) != 0) return;
  atomicAdd(&seen[blockIdx.z * 2 + (blockIdx.x != 0)], blockIdx.x + gridDim.z);
}

void ordinary_grid() {
  Array<unsigned> seen(4);
  corners<<<dim3(5, 1, 2), 64>>>(seen);
  EXPECT(seen.read() == std::vector<unsigned>{2, 6, 2, 6});
  corners<<<dim3(2, 1, 1 << 22), 1>>>(seen);
  EXPECT(cudaGetLastError() != cudaSuccess);
}

void pageable_volume() {
  constexpr int kSide = 32, kCount = kSide * kSide * kSide;
  Array<int> device(2 * kCount);
  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  std::vector<int> buffer(kCount);
  for (int round = 0; round < 2; ++round) {
    std::fill(buffer.begin(), buffer.end(), round + 1);
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(buffer.data(), kSide * sizeof(int), kSide, kSide);
    copy.dstPtr = make_cudaPitchedPtr(device + round * kCount, kSide * sizeof(int), kSide, kSide);
    copy.extent = make_cudaExtent(kSide * sizeof(int), kSide, kSide);
    copy.kind = cudaMemcpyHostToDevice;
    OK(cudaMemcpy3DAsync(&copy, stream));
  }
  std::fill(buffer.begin(), buffer.end(), -1);
  const std::vector<int> got = device.read();
  EXPECT(std::count(got.begin(), got.begin() + kCount, 1) + std::count(got.begin() + kCount, got.end(), 2) ==
         2 * kCount);
  OK(cudaStreamDestroy(stream));
}

void one_row_without_a_pitch() {
  const std::vector<float> row = {1, 2, 3, 4};
  std::vector<float> back(4);
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  OK(cudaMallocArray(&array, &format, 4, 1));
  OK(cudaMemcpy2DToArray(array, 0, 0, row.data(), 0, 16, 1, cudaMemcpyHostToDevice));
  OK(cudaMemcpy2DFromArray(back.data(), 0, array, 0, 0, 16, 1, cudaMemcpyDeviceToHost));
  EXPECT(back == row);
  OK(cudaFreeArray(array));
}

void printf_limit() {
  size_t bytes = 0;
  OK(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 4 << 20));
  OK(cudaDeviceGetLimit(&bytes, cudaLimitPrintfFifoSize));
  EXPECT(bytes == 4 << 20);
  cudaDeviceProp properties;
  OK(cudaGetDeviceProperties(&properties, 0));
  EXPECT(properties.unifiedAddressing == 1);
}

int main() {
  printf_limit();
  one_row_without_a_pitch();
  ordinary_grid();
  pageable_volume();
  return finish();
}
