#include <cooperative_groups.h>

#include <string>

#include "tests/cpu/harness/buffer.h"
#include "tests/cpu/harness/streams.h"

namespace {

struct alignas(16) Wide {
  char tag;
  double values[3];
};

__global__ void Mix(char a, Wide wide, short b, double* out) { *out = a + wide.tag + wide.values[2] + b; }
__global__ void Nothing() {}
__global__ __launch_bounds__(64) void Bounded() {}

__global__ void Reverse(int* values) {
  __shared__ int tile[256];
  tile[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}

// Each block reads what the last one wrote.
__global__ void Relay(int* written, int* seen) {
  if (threadIdx.x == 0) written[blockIdx.x] = blockIdx.x + 1;
  cooperative_groups::this_grid().sync();
  if (threadIdx.x == 0) seen[blockIdx.x] = written[gridDim.x - 1];
}

int Attribute(cudaDeviceAttr attribute) {
  int value = 0;
  OK(cudaDeviceGetAttribute(&value, attribute, 0));
  return value;
}

}  // namespace

TEST(ArgumentsAreCopiedAtTheLaunch) {
  Buffer<double> out(1);
  Wide wide = {20, {0, 0, 0.5}};
  Mix<<<1, 1>>>(0, wide, 0, out.get());  // A GPU loads a kernel at its first launch, which may wait.
  Gate gate(nullptr);
  Mix<<<1, 1>>>(1, wide, 300, out.get());
  wide = {};
  gate.Open();
  EXPECT_EQ(out.Read()[0], 321.5);
}

// The codes are those of ROCm 7. CUDA 13 gives cudaErrorInvalidValue for them all.
TEST(BadShapesAreRefused) {
  const auto launch = [](dim3 grid, dim3 block, size_t shared_bytes) {
    Nothing<<<grid, block, shared_bytes>>>();
    return cudaGetLastError();
  };
  EXPECT_EQ(launch(0, 1, 0), cudaErrorInvalidConfiguration);
  EXPECT_EQ(launch(1, dim3(1, 0), 0), cudaErrorInvalidConfiguration);
  EXPECT_EQ(launch(1, 1025, 0), cudaErrorInvalidConfiguration);
  EXPECT_EQ(launch(1, dim3(32, 33), 0), cudaErrorInvalidConfiguration);
  EXPECT_EQ(launch(1, 1, 1 << 20), cudaErrorInvalidValue);
  OK(launch(1, 1024, 48 << 10));
  Bounded<<<1, 65>>>();
  EXPECT(cudaGetLastError() != cudaSuccess);
  OK(cudaDeviceSynchronize());
}

TEST(TheLastErrorStaysUntilItIsTaken) {
  EXPECT_EQ(cudaSetDevice(1000), cudaErrorInvalidDevice);
  OK(cudaSetDevice(0));
  std::thread([] { OK(cudaGetLastError()); }).join();
  EXPECT_EQ(cudaPeekAtLastError(), cudaErrorInvalidDevice);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
  OK(cudaGetLastError());
  EXPECT(std::string(cudaGetErrorString(cudaErrorInvalidValue)) == "invalid argument");
}

TEST(FunctionAttributes) {
  cudaFuncAttributes attributes;
  OK(cudaFuncGetAttributes(&attributes, Reverse));
  EXPECT_EQ(attributes.sharedSizeBytes, 256 * sizeof(int));
  OK(cudaFuncGetAttributes(&attributes, Bounded));
  EXPECT_EQ(attributes.maxThreadsPerBlock, 64);
  const int most = Attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  OK(cudaFuncSetAttribute(Nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, most));
  FAILS(cudaFuncSetAttribute(Reverse, cudaFuncAttributeMaxDynamicSharedMemorySize, most),
        cudaErrorInvalidValue);
}

TEST(Occupancy) {
  const int threads = Attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
  int blocks = 0, grid_size = 0, block_size = 0;
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, Nothing, 256, 0));
  EXPECT_EQ(blocks, threads / 256);
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, Reverse, 256, 40 << 10));
  EXPECT_EQ(blocks, Attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor) / (41 << 10));
  OK(cudaOccupancyMaxPotentialBlockSize(&grid_size, &block_size, Bounded));
  EXPECT_EQ(block_size, 64);
  EXPECT_EQ(grid_size, threads / 64 * Attribute(cudaDevAttrMultiProcessorCount));
}

TEST(TheLargestCooperativeGridSynchronizes) {
  int blocks = 0;
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, Relay, 64, 0));
  blocks *= Attribute(cudaDevAttrMultiProcessorCount);
  Buffer<int> written(blocks), seen(blocks);
  int* pointers[] = {written.get(), seen.get()};
  void* arguments[] = {&pointers[0], &pointers[1]};
  void* kernel = reinterpret_cast<void*>(Relay);
  OK(cudaLaunchCooperativeKernel(kernel, blocks, 64, arguments, 0, nullptr));
  EXPECT(seen.Read() == std::vector<int>(blocks, blocks));
  FAILS(cudaLaunchCooperativeKernel(kernel, blocks + 1, 64, arguments, 0, nullptr),
        cudaErrorCooperativeLaunchTooLarge);
}
