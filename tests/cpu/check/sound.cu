// Programs that come close to a fault and have none. Nothing may be reported of them.
#include <cstring>

#include "tests/cpu/harness/buffer.h"
#include "tests/cpu/harness/streams.h"

namespace {

__global__ void Store(int* out, int value) { out[threadIdx.x] = value; }

TEST(ErrorsThatAreHandled) {
  Buffer<int> values(4);
  int host[8] = {};
  EXPECT(cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice) == cudaErrorInvalidValue);
  cudaMemset(values, 0, sizeof host);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidValue);
  Store<<<1, 2048>>>(values, 0);
  EXPECT(cudaGetLastError() != cudaSuccess);
}

__global__ void Keep(int* host, int** kept, bool use) {
  *kept = host;
  if (use) *host = 1;
}

TEST(AHostPointerThatIsOnlyCopied) {
  int value = 0;
  Buffer<int*> kept(1);
  Keep<<<1, 1>>>(&value, kept, false);
  EXPECT(kept.Read()[0] == &value);
}

TEST(RegisteredMemory) {
  std::vector<int> host(4);
  OK(cudaHostRegister(host.data(), 16, cudaHostRegisterMapped));
  int* mapped = nullptr;
  OK(cudaHostGetDevicePointer(&mapped, host.data(), 0));
  Store<<<1, 4>>>(mapped, 3);
  OK(cudaDeviceSynchronize());
  EXPECT_EQ(host[3], 3);
  OK(cudaHostUnregister(host.data()));
}

struct Padded {
  int count;
  double weight;
  char tag;
};

__global__ void SetFields(Padded* all) {
  all[threadIdx.x].count = 1;
  all[threadIdx.x].weight = 2;
  all[threadIdx.x].tag = 3;
}

__global__ void CopyWhole(const Padded* in, Padded* out, int* counts) {
  Padded item = in[threadIdx.x];
  ++item.count;
  out[threadIdx.x] = item;
  counts[threadIdx.x] = out[threadIdx.x].count;
}

TEST(PaddingIsNeverWritten) {
  Padded* all = nullptr;
  OK(cudaMalloc(&all, 12 * sizeof(Padded)));
  Buffer<int> counts(4);
  SetFields<<<1, 4>>>(all);
  CopyWhole<<<1, 4>>>(all, all + 4, counts);
  EXPECT_EACH(counts, 2);
  Padded host[12];
  OK(cudaMemcpy(host, all, sizeof host, cudaMemcpyDeviceToHost));
  OK(cudaFree(all));
}

__global__ void SumSomeLanes(int* out, unsigned lanes) {
  const unsigned mask = __ballot_sync(~0u, threadIdx.x < lanes);
  if (threadIdx.x >= lanes) return;
  int guarded = 1, largest = threadIdx.x;
  for (unsigned step = 16; step > 0; step /= 2) {
    const int other = __shfl_down_sync(mask, guarded, step);
    if (threadIdx.x + step < lanes) guarded += other;
  }
  // The upper lanes take in garbage, which never reaches the first.
  for (int step = 8; step > 0; step /= 2) largest = max(largest, __shfl_down_sync(mask, largest, step));
  if (threadIdx.x == 0) *out = 100 * guarded + largest;
}

TEST(ShufflesThatAreDiscarded) {
  Buffer<int> out(1);
  SumSomeLanes<<<1, 32>>>(out, 20);
  EXPECT_EACH(out, 2015);
}

__global__ void ReturnEarly(int* out, unsigned n) {
  __shared__ char bytes[128];
  if (threadIdx.x >= n) {
    out[threadIdx.x] = 1;
    return;
  }
  bytes[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = bytes[n - 1 - threadIdx.x];
}

TEST(ThreadsThatReturnBeforeABarrier) {
  Buffer<int> out(128);
  ReturnEarly<<<1, 128>>>(out, 70);
  EXPECT_EACH(out, 1);
}

__global__ void LastBlockSums(int* parts, unsigned* done, int* total) {
  __shared__ bool last;
  parts[blockIdx.x * blockDim.x + threadIdx.x] = 1;
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0) last = atomicInc(done, gridDim.x) == gridDim.x - 1;
  __syncthreads();
  if (!last) return;
  for (unsigned block = 0; block < gridDim.x; ++block)
    atomicAdd(total, parts[block * blockDim.x + threadIdx.x]);
  if (threadIdx.x == 0) *done = 0;
}

TEST(AFenceAndACounter) {
  Buffer<int> total(1);
  LastBlockSums<<<6, 96>>>(Buffer<int>(6 * 96), Buffer<unsigned>(1), total);
  EXPECT_EACH(total, 6 * 96);
}

__global__ void AddByGuessing(int* total) {
  if (*total < 0) atomicMax(total, 0);
  int old = *total;
  for (int guess = -1; guess != old;) old = atomicCAS(total, guess = old, old + 1);
}

TEST(APlainReadBeforeAnAtomicOne) {
  Buffer<int> total(1);
  AddByGuessing<<<3, 70>>>(total);
  EXPECT_EACH(total, 210);
}

__global__ void Increase(int* values) { ++values[threadIdx.x]; }

TEST(StreamsInOrder) {
  int* values = nullptr;
  OK(cudaMallocManaged(&values, 64 * sizeof(int)));
  std::memset(values, 0, 64 * sizeof(int));
  OwnStream first, second(cudaStreamNonBlocking);
  cudaEvent_t event;
  OK(cudaEventCreate(&event));
  Increase<<<1, 32>>>(values);
  Increase<<<1, 32, 0, first>>>(values);
  values[32] = 1;
  OK(cudaEventRecord(event, first));
  OK(cudaStreamWaitEvent(second, event));
  Increase<<<1, 32, 0, second>>>(values);
  while (cudaStreamQuery(second) == cudaErrorNotReady) continue;
  EXPECT_EQ(values[0], 3);
  OK(cudaFree(values));
}

__global__ void Answer(volatile int* flag, const int* question, int* answer) {
  while (*flag == 0) continue;
  *answer = *question + 1;
  __threadfence_system();
  *flag = 2;
}

TEST(TheHostTalksToARunningKernel) {
  int* words = nullptr;
  OK(cudaMallocHost(&words, 3 * sizeof(int)));
  volatile int* flag = words;
  *flag = 0;
  Answer<<<1, 1>>>(flag, words + 1, words + 2);
  words[1] = 41;
  std::atomic_thread_fence(std::memory_order_seq_cst);
  *flag = 1;
  while (*flag != 2) std::this_thread::yield();
  EXPECT_EQ(words[2], 42);
  OK(cudaFreeHost(words));
}

__device__ int counter = 5;
__device__ int* const counters[] = {nullptr, &counter};
__global__ void Count(int which) { ++*counters[which]; }

__global__ void SetToSeven(int* out) { *out = 7; }

TEST(UsesAPeersMemory) {
  Buffer<int> value(1);
  OK(cudaSetDevice(1));
  OK(cudaDeviceEnablePeerAccess(0, 0));
  SetToSeven<<<1, 1>>>(value);
  OK(cudaDeviceDisablePeerAccess(0));
  OK(cudaDeviceSynchronize());
  OK(cudaSetDevice(0));
}

TEST(EachDeviceHasItsOwnVariables) {
  int devices = 0;
  OK(cudaGetDeviceCount(&devices));
  for (int device = devices - 1; device >= 0; --device) {
    OK(cudaSetDevice(device));
    Count<<<1, 1>>>(1);
    int value = 0;
    OK(cudaMemcpyFromSymbol(&value, counter, sizeof value));
    EXPECT_EQ(value, 6);
  }
}

}  // namespace
