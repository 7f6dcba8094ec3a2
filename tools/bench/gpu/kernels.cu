// Kernels of kinds that real projects have, as CUDA code has them. Under compat = "off" they are ported by
// hand: a warp is the GPU's wave, and atomics are taken to touch only the device's memory.
#ifdef __CUDACC__
#include <cuda_fp16.h>
constexpr int kWarp = 32;
using Lanes = unsigned;
#define SHUFFLE(form, ...) __shfl##form##_sync(0xffffffff, __VA_ARGS__)
#define BALLOT(predicate) __ballot_sync(0xffffffff, predicate)
#define ADD_FLOAT atomicAdd
#else
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#ifdef __GFX9__
constexpr int kWarp = 64;
using Lanes = unsigned long long;
#else
constexpr int kWarp = 32;
using Lanes = unsigned;
#endif
#define SHUFFLE(form, ...) __shfl##form(__VA_ARGS__)
#define BALLOT(predicate) __ballot(predicate)
#define ADD_FLOAT unsafeAtomicAdd
#endif

namespace {

constexpr int kBlock = 256, kTile = 16;

__device__ __forceinline__ int thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

__device__ __forceinline__ float warp_sum(float x) {
  for (int step = kWarp / 2; step > 0; step /= 2) x += SHUFFLE(_xor, x, step);
  return x;
}

}  // namespace

extern "C" {

__global__ void saxpy(int n, float a, const float* x, float* y) {
  for (int i = thread(); i < n; i += gridDim.x * blockDim.x) y[i] = a * x[i] + y[i];
}

__global__ void dot_product(int n, const float* x, const float* y, float* total) {
  __shared__ float partial[kBlock / kWarp];
  const float sum = warp_sum(thread() < n ? x[thread()] * y[thread()] : 0);
  if (threadIdx.x % kWarp == 0) partial[threadIdx.x / kWarp] = sum;
  __syncthreads();
  if (threadIdx.x != 0) return;
  float all = 0;
  for (float each : partial) all += each;
  ADD_FLOAT(total, all);
}

__global__ void softmax(int width, const __half* in, __half* out) {
  const int start = thread() / kWarp * width, lane = threadIdx.x % kWarp;
  float highest = -INFINITY, sum = 0;
  for (int i = lane; i < width; i += kWarp) highest = fmaxf(highest, __half2float(in[start + i]));
  for (int step = kWarp / 2; step > 0; step /= 2) highest = fmaxf(highest, SHUFFLE(_xor, highest, step));
  for (int i = lane; i < width; i += kWarp) sum += __expf(__half2float(in[start + i]) - highest);
  sum = warp_sum(sum);
  for (int i = lane; i < width; i += kWarp) {
    out[start + i] = __float2half(__expf(__half2float(in[start + i]) - highest) / sum);
  }
}

__global__ void histogram(int n, const unsigned char* data, unsigned* bins, unsigned* fullest) {
  __shared__ unsigned own[kBlock];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (int i = thread(); i < n; i += gridDim.x * blockDim.x) atomicAdd(&own[data[i]], 1);
  __syncthreads();
  atomicMax(fullest, atomicAdd(&bins[threadIdx.x], own[threadIdx.x]) + own[threadIdx.x]);
}

__global__ void compaction(const int* in, int* out, int* count) {
  const int value = in[thread()], lane = threadIdx.x % kWarp;
  const Lanes kept = BALLOT(value > 0);
  int start = 0;
  if (lane == 0) start = atomicAdd(count, __popcll(kept));
  start = SHUFFLE(, start, 0);
  if (value > 0) out[start + __popcll(kept & ((Lanes{1} << lane) - 1))] = value;
}

__global__ void stencil(int width, int height, const float* in, float* out) {
  __shared__ float tile[kTile][kTile];
  const int u = threadIdx.x, v = threadIdx.y;
  const int x = blockIdx.x * (kTile - 2) + u - 1, y = blockIdx.y * (kTile - 2) + v - 1;
  tile[v][u] = in[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
  __syncthreads();
  if (u == 0 || v == 0 || u == kTile - 1 || v == kTile - 1 || x >= width || y >= height) return;
  out[y * width + x] = tile[v - 1][u] + tile[v + 1][u] + tile[v][u - 1] + tile[v][u + 1] - 4 * tile[v][u];
}

__global__ void n_body(int n, const float4* bodies, float3* pulls) {
  const float4 self = bodies[thread()];
  float3 pull = {0, 0, 0};
  for (int i = 0; i < n; ++i) {
    const float4 other = bodies[i];
    const float x = other.x - self.x, y = other.y - self.y, z = other.z - self.z;
    const float inverse = rsqrtf(x * x + y * y + z * z + 1e-6f),
                force = other.w * inverse * inverse * inverse;
    pull = make_float3(pull.x + x * force, pull.y + y * force, pull.z + z * force);
  }
  pulls[thread()] = pull;
}

__global__ void sparse_product(const int* starts, const int* columns, const double* values, const double* x,
                               double* y) {
  const int row = thread() / kWarp, lane = threadIdx.x % kWarp;
  double sum = 0;
  for (int i = starts[row] + lane; i < starts[row + 1]; i += kWarp) sum += values[i] * __ldg(&x[columns[i]]);
  for (int step = kWarp / 2; step > 0; step /= 2) sum += SHUFFLE(_down, sum, step);
  if (lane == 0) y[row] = sum;
}

__global__ void unpack_bits(int bits, const unsigned* packed, const float* scales, float* out) {
  const int first = thread() * bits;
  const unsigned field = packed[first / 32] >> first % 32 & ((1u << bits) - 1);
  out[thread()] = (static_cast<int>(field) - (1 << (bits - 1))) * scales[thread() / 64];
}

__global__ void scatter_add(int width, const int* rows, const float* gradients, float* table) {
  ADD_FLOAT(&table[rows[blockIdx.x] * width + threadIdx.x], gradients[blockIdx.x * width + threadIdx.x]);
}

}  // extern "C"
