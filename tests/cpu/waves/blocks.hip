// Blocks: coordinates, arguments, shared memory, barriers, and waiting for other waves and blocks.
#include <hip/hip_cooperative_groups.h>

#include "tests/cpu/harness/buffer.h"

namespace {

namespace cg = cooperative_groups;

__global__ void Coordinates(int* out) {
  const int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  out[block * blockDim.x * blockDim.y * blockDim.z + thread] +=
      1 + __shfl_xor(thread, 1) + 1000 * __lane_id();
}

TEST(ThreeDimensions) {
  Buffer<int> out(3 * 5 * 7 * 90);
  Coordinates<<<dim3(3, 5, 7), dim3(5, 3, 6)>>>(out);
  const int wave = WaveSize();
  EXPECT_EACH(out, 1 + (i % 90 ^ 1) + 1000 * (i % 90 % wave));
}

__global__ void SubtractPivot(int* out) {
  __shared__ int row[32];
  row[threadIdx.x] = threadIdx.x;
  __syncthreads();
  row[threadIdx.x] = row[threadIdx.x] - row[5];
  __syncthreads();
  out[threadIdx.x] = row[threadIdx.x];
}

TEST(AWaveLoadsBeforeItStores) {
  Buffer<int> out(32);
  SubtractPivot<<<1, 32>>>(out);
  EXPECT_EACH(out, i - 5);
}

__device__ __noinline__ void SubtractPivotOf(int* row, int i) { row[i] = row[i] - row[5]; }

__global__ void SubtractPivotInACall(int* out) {
  __shared__ int row[32];
  row[threadIdx.x] = threadIdx.x;
  __syncthreads();
  SubtractPivotOf(row, threadIdx.x);
  __syncthreads();
  out[threadIdx.x] = row[threadIdx.x];
}

TEST(AlsoInAFunctionThatIsGivenTheArray) {
  Buffer<int> out(32);
  SubtractPivotInACall<<<1, 32>>>(out);
  EXPECT_EACH(out, i - 5);
}

__device__ __noinline__ void Swap(int& a, int& b) {
  const int kept = a;
  a = b, b = kept;
}

__global__ void RotateTwice(int* out) {
  __shared__ int row[32];
  row[threadIdx.x] = threadIdx.x;
  __syncthreads();
  row[threadIdx.x] = row[(threadIdx.x + 1) % 32];
  int next = row[(threadIdx.x + 2) % 32], other = next;
  Swap(next, other);
  row[threadIdx.x] = next;
  out[threadIdx.x] = row[(threadIdx.x + 4) % 32];
}

TEST(AndStoresBeforeItLoadsAgain) {
  Buffer<int> out(32);
  RotateTwice<<<1, 32>>>(out);
  EXPECT_EACH(out, (i + 7) % 32);
}

struct Mixed {
  char small;
  double wide;
  int list[3];
};
struct Empty {};
__constant__ int constants[2];
__device__ int variable = 5;

__global__ void Arguments(double* out, bool flag, Mixed mixed, Empty, short negative, float4 vector) {
  mixed.list[threadIdx.x % 3] += 1;  // Each thread has its own copy.
  __syncthreads();
  out[threadIdx.x] =
      flag + mixed.small + mixed.wide + mixed.list[1] + negative + vector.w + constants[1] + variable;
}

TEST(ArgumentsAndVariables) {
  const int values[] = {0, 10000};
  EXPECT(hipMemcpyToSymbol(HIP_SYMBOL(constants), values, sizeof values) == hipSuccess);
  Buffer<double> out(70);
  Arguments<<<1, 70>>>(out, true, {2, 0.5, {0, 100, 0}}, {}, -3, make_float4(0, 0, 0, 1000));
  EXPECT_EACH(out, 11105.5 + (i % 3 == 1));
}

__device__ int* Scratch() {
  __shared__ int scratch[128];
  return scratch;
}

template <int kBytes>
__global__ void Reverse(int* out) {
  __shared__ char own[kBytes];
  extern __shared__ int dynamic[];
  const int t = threadIdx.x, other = blockDim.x - 1 - t;
  Scratch()[t] = t;
  dynamic[t] = 1000 * blockIdx.x;
  if (t < kBytes) own[t] = 1;
  __syncthreads();
  out[blockIdx.x * blockDim.x + t] = Scratch()[other] + dynamic[other] + own[kBytes - 1];
}

TEST(SharedMemory) {
  for (const auto kernel : {Reverse<3>, Reverse<100>}) {
    Buffer<int> out(50 * 128);
    kernel<<<50, 128, 128 * sizeof(int)>>>(out);
    EXPECT_EACH(out, 128 - i % 128 + i / 128 * 1000);
  }
}

__global__ void KeepAcrossBarriers(int* out, int rounds) {
  __shared__ int ring[96];
  const int t = threadIdx.x;
  if (t >= 96) return;
  int history[8], a = t, b = 1;
  for (int round = 0; round < rounds; ++round) {
    ring[t] = a;
    __syncthreads();
    history[round] = ring[(t + 1) % 96];
    __syncthreads();
    const int swapped = a;
    a = b, b = swapped;
  }
  out[t] = history[t % rounds] + 1000 * a;
}

TEST(ValuesSurviveBarriers) {
  Buffer<int> out(96);
  KeepAcrossBarriers<<<1, 200>>>(out, 5);
  EXPECT_EACH(out, (i % 5 % 2 == 0 ? (i + 1) % 96 : 1) + 1000);
}

__global__ void CountAtBarrier(int* out) {
  out[threadIdx.x] = __syncthreads_count(threadIdx.x % 3 == 0) + 1000 * __syncthreads_or(threadIdx.x == 200);
}

TEST(BarriersThatReduce) {
  Buffer<int> out(256);
  CountAtBarrier<<<1, 256>>>(out);
  EXPECT_EACH(out, 1086);
}

__global__ void SumInLockStep(int* out) {
  __shared__ int values[64];
  volatile int* v = values;
  const int t = threadIdx.x;
  values[t] = t;
  __syncthreads();
  if (t >= 32) return;
  for (int step = 32; step > 0; step /= 2) v[t] += v[t + step];
  if (t == 0) *out = v[0];
}

TEST(VolatileAccessesMoveInLockStep) {
  Buffer<int> out(1);
  SumInLockStep<<<1, 64>>>(out);
  EXPECT_EACH(out, 63 * 64 / 2);
}

__global__ void Count(int* counts) {
  atomicAdd(&counts[0], 1);
  int old = counts[1];
  for (int expected = -1; old != expected;) old = atomicCAS(&counts[1], expected = old, old + 1);
  // The form of a lock that works when lanes move in lock step.
  for (bool done = false; !done;) {
    if (atomicCAS(&counts[3], 0, 1) == 0) {
      __threadfence();
      ++counts[2];
      __threadfence();
      atomicExch(&counts[3], 0);
      done = true;
    }
  }
}

TEST(AtomicsAndLocks) {
  Buffer<int> counts(4);
  Count<<<20, 130>>>(counts);
  EXPECT_EACH(counts, i < 3 ? 2600 : 0);
}

// Each wave waits for the next, and the last of a block for the next block.
__global__ void Relay(volatile int* out) {
  const int wave = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize,
            waves = gridDim.x * blockDim.x / warpSize;
  if (__lane_id() != 0) return;
  while (wave + 1 < waves && out[wave + 1] == 0) {
  }
  out[wave] = wave + 1 < waves ? out[wave + 1] + 1 : 1;
}

TEST(WaitingForLaterWavesAndBlocks) {
  Buffer<int> out(12 * 2);
  Relay<<<12, 2 * WaveSize()>>>(out);
  EXPECT_EACH(out, 24 - i);
}

__global__ void Rotate(int* values) {
  __shared__ int held[64];
  const cg::grid_group grid = cg::this_grid();
  values[grid.thread_rank()] = grid.thread_rank();
  for (int round = 0; round < 3; ++round) {
    grid.sync();
    held[threadIdx.x] = values[(grid.thread_rank() + 64) % grid.size()];
    grid.sync();
    values[grid.thread_rank()] = held[threadIdx.x];
  }
}

TEST(GridSynchronisation) {
  Buffer<int> values(8 * 64);
  int* data = values;
  void* arguments[] = {&data};
  EXPECT(hipLaunchCooperativeKernel(Rotate, 8, 64, arguments, 0, nullptr) == hipSuccess);
  EXPECT_EACH(values, (i + 3 * 64) % 512);
}

__global__ void Groups(int* out) {
  __shared__ int values[128];
  const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  const int t = threadIdx.x;
  values[t] = t;
  tile.sync();
  out[t] = values[t ^ 15] + 1000 * tile.shfl(t, 2);
  if (t % 4 == 0) out[t] = cg::coalesced_threads().thread_rank();
}

TEST(CooperativeGroups) {
  Buffer<int> out(128);
  Groups<<<1, 128>>>(out);
  const int wave = WaveSize();
  EXPECT_EACH(out, i % 4 == 0 ? i % wave / 4 : (i ^ 15) + 1000 * (i / 16 * 16 + 2));
}

struct Shape {
  __device__ virtual int Corners() const = 0;
  __device__ virtual ~Shape() {}
};
struct Triangle : Shape {
  __device__ int Corners() const override { return 3; }
};
struct Polygon : Shape {
  __device__ int Corners() const override { return threadIdx.x; }
};

__global__ void Allocate(int* out) {
  const Shape* shape = threadIdx.x % 2 == 0 ? static_cast<Shape*>(new Triangle) : new Polygon;
  out[threadIdx.x] = shape->Corners();
  delete shape;
}

TEST(TheHeapAndVirtualCalls) {
  Buffer<int> out(70);
  Allocate<<<1, 70>>>(out);
  EXPECT_EACH(out, i % 2 == 0 ? 3 : i);
}

__global__ void Print() {
  printf("printed: %d %5.2f [%-4s] %llx %c %% %*d %hhd %u %d %d %d\n", -1, 1.5f, "ab", 1ull << 40, 'x', 3, 7,
         257, -1, 1, 2, 3);
}

// The test's expected_output holds the line.
TEST(Printing) {
  Print<<<1, 1>>>();
  EXPECT(hipDeviceSynchronize() == hipSuccess);
}

}  // namespace
