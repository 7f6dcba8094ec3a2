// Each case has one fault. The build file gives its kind and its line.
#include <unistd.h>

#include <cassert>
#include <cstdio>
#include <cstring>

#include "tests/cpu/harness/buffer.h"
#include "tests/cpu/harness/streams.h"

static void Wait() { cudaDeviceSynchronize(); }

static int* Managed(int count) {
  int* values = nullptr;
  OK(cudaMallocManaged(&values, count * sizeof(int)));
  return values;
}

struct Span {
  __device__ float& operator[](int i) const { return data[i]; }
  float* data;
};
#line 100
__global__ void FillSpan(Span span) { span[threadIdx.x] = 1; }

TEST(HostPointerInAStructure) {
  std::vector<float> host(32);
  FillSpan<<<1, 32>>>({host.data()});
  Wait();
}

__global__ void FillRows(int** rows) {
#line 200
  rows[0][threadIdx.x] = 1;
}

TEST(HostPointerInDeviceMemory) {
  int row[32];
  FillRows<<<1, 32>>>(Buffer<int*>({row}));
}

TEST(HostWritesDeviceMemory) {
  Buffer<int> values(4);
#line 300
  values.get()[1] = 1;
}

TEST(IgnoresARefusedCopy) {
  Buffer<int> values(4);
  int host[8] = {};
#line 400
  cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice);
}

__global__ void Refute() {
#line 500
  assert(false);
}

TEST(LeavesByExit) {
  Refute<<<1, 1>>>();
  Wait();
  _exit(0);
}

__global__ void Pick(int* out) {
  int table[4];
  for (int i = 0; i < 4; ++i) table[i] = i;
#line 600
  out[threadIdx.x] = table[threadIdx.x];
}

TEST(OverrunsALocalArray) { Pick<<<1, 5>>>(Buffer<int>(5)); }

__constant__ int weights[4];
__global__ void Weigh(int* out) {
#line 700
  out[threadIdx.x] = weights[threadIdx.x];
}

TEST(OverrunsAVariable) { Weigh<<<1, 5>>>(Buffer<int>(5)); }

__global__ void Shift() {
  extern __shared__ char bytes[];
#line 800
  bytes[static_cast<int>(threadIdx.x) - 1] = 0;
}

TEST(UnderrunsDynamicSharedMemory) { Shift<<<1, 8, 8>>>(); }

TEST(OverrunsManagedMemoryOnTheHost) {
  int* values = Managed(4);
#line 900
  values[4] = 0;
}

__global__ void Clear(int* out) {
#line 1000
  *out = 0;
}

TEST(UsesFreedMemory) {
  int* gone = Buffer<int>(1);
  Buffer<int> next(1);
  Clear<<<1, 1>>>(gone);
}

__global__ void Recycle(int* out) {
  volatile int* cell = new int(1);
  delete cell;
#line 1100
  *out = *cell;
}

TEST(UsesTheFreedHeap) { Recycle<<<1, 1>>>(Buffer<int>(1)); }

__global__ void Move(const int* in, int* out) {
#line 1200
  out[threadIdx.x] = in[threadIdx.x];
}

TEST(CopiesWhatNothingWrote) {
  int *first, *second;
  OK(cudaMalloc(&first, 16));
  OK(cudaMalloc(&second, 16));
  OK(cudaMemset(first, 0, 12));
  OK(cudaMemcpy(second, first, 16, cudaMemcpyDeviceToDevice));
  Move<<<1, 4>>>(second, Buffer<int>(4));
}

__global__ void Tally() {
  __shared__ int total;
#line 1300
  if (threadIdx.x == 0) total = 0;
  atomicAdd(&total, 1);
}

TEST(AddsBeforeTheCounterIsSet) { Tally<<<1, 128>>>(); }

__global__ void Peek(int* out) {
#line 1400
  atomicAdd(out, 1);
  if (threadIdx.x == 0) out[1] = out[0];
}

TEST(ReadsACounterTooSoon) { Peek<<<1, 128>>>(Buffer<int>(2)); }

__global__ void Fold(int* out) {
  __shared__ int tile[32];
  tile[threadIdx.x] = 1;
  __syncwarp();
#line 1500
  for (int step = 16; step > 0; step /= 2) tile[threadIdx.x] += tile[threadIdx.x ^ step];
  out[threadIdx.x] = tile[threadIdx.x];
}

TEST(LanesRace) { Fold<<<1, 32>>>(Buffer<int>(32)); }

__global__ void Swap(int* out) {
  __shared__ int tile[64];
#line 1600
  tile[threadIdx.x] = 1;
  __syncwarp();
  out[threadIdx.x] = tile[threadIdx.x ^ 32];
}

TEST(SynchronisesOnlyItsWarp) { Swap<<<1, 64>>>(Buffer<int>(64)); }

__global__ void Tiles(int* out) {
  __shared__ int tile[128];
  for (int trip = 0; trip < 2; ++trip) {
#line 1700
    tile[threadIdx.x] = 1;
    __syncthreads();
    for (int value : tile) out[threadIdx.x] += value;
  }
}

TEST(ReusesATileTooSoon) { Tiles<<<1, 128>>>(Buffer<int>(128)); }

__global__ void Sign(short* out) {
#line 1800
  *out = blockIdx.x;
}

TEST(BlocksStoreDifferentValues) { Sign<<<2, 1>>>(Buffer<short>(1)); }

__global__ void LastSums(int* parts, int* done) {
#line 1900
  parts[blockIdx.x] = 1;
  if (atomicAdd(done, 1) == 1) parts[2] = parts[0] + parts[1];
}

TEST(PublishesWithoutAFence) { LastSums<<<2, 1>>>(Buffer<int>(3), Buffer<int>(1)); }

__global__ void Skip(int* out) {
#line 2000
  if (threadIdx.x < 40) __syncthreads();
  out[threadIdx.x] = 1;
}

TEST(GoesRoundABarrier) { Skip<<<1, 128>>>(Buffer<int>(128)); }

__global__ void Largest(double* out) {
  double value = threadIdx.x;
  for (int step = 16; step > 0; step /= 2) {
#line 2100
    const double other = __shfl_xor_sync(~0u, value, step);
    if (other > value) value = other;
  }
  out[threadIdx.x] = value;
}

TEST(ShufflesFromBeyondTheBlock) { Largest<<<1, 24>>>(Buffer<double>(24)); }

__global__ void Store(int* out) { *out = 1; }

TEST(HostReadsBeforeWaiting) {
  int* value = Managed(1);
  Store<<<1, 1>>>(value);
#line 2200
  std::printf("%d\n", *value);
}

TEST(HostReusesAPendingSource) {
  Buffer<int> target(4);
  int* pinned;
  OK(cudaMallocHost(&pinned, 16));
  OK(cudaMemcpyAsync(target, pinned, 16, cudaMemcpyHostToDevice));
#line 2300
  std::memset(pinned, 0, 16);
}

TEST(CopiesPastANonBlockingStream) {
  Buffer<int> value(1);
  OwnStream stream(cudaStreamNonBlocking);
  Store<<<1, 1, 0, stream>>>(value);
  int host;
#line 2400
  OK(cudaMemcpy(&host, value, sizeof host, cudaMemcpyDeviceToHost));
}

__global__ void Bump(int* out) {
#line 2500
  ++*out;
}

TEST(GraphLacksAnEdge) {
  Buffer<int> value(1);
  int* pointer = value;
  void* arguments[] = {&pointer};
  cudaKernelNodeParams kernel = {};
  kernel.func = reinterpret_cast<void*>(Bump);
  kernel.gridDim = kernel.blockDim = 1;
  kernel.kernelParams = arguments;
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t exec;
  OK(cudaGraphCreate(&graph, 0));
  for (int i = 0; i < 2; ++i) OK(cudaGraphAddKernelNode(&node, graph, nullptr, 0, &kernel));
  OK(cudaGraphInstantiateWithFlags(&exec, graph, 0));
  OK(cudaGraphLaunch(exec, nullptr));
}

__global__ void Zero(int* out) {
#line 2600
  *out = 0;
}

TEST(LacksPeerAccess) {
  Buffer<int> value(1);
  OK(cudaDeviceEnablePeerAccess(1, 0));  // The wrong way round.
  OK(cudaSetDevice(1));
  Zero<<<1, 1>>>(value);
  Wait();
}

TEST(LacksAccessToAPool) {
  int* value = nullptr;
  OK(cudaMallocAsync(&value, sizeof *value, nullptr));
  Wait();
  OK(cudaSetDevice(1));
  OK(cudaDeviceEnablePeerAccess(0, 0));
  Zero<<<1, 1>>>(value);
  Wait();
}
