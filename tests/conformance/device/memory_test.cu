// Atomics, cache hints, asynchronous copies, alignment and address spaces.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>

#include "tests/conformance/expect.h"

constexpr int kThreads = 96;

// Neighbours share a 32-bit word, and must not disturb each other. Every partial sum is exact in either type.
template <typename Half, typename Pair>
__global__ void sixteen_bit_atomics() {
  __shared__ __align__(4) unsigned short raw[6];
  Half* const slots = reinterpret_cast<Half*>(raw);
  Pair* const pair = reinterpret_cast<Pair*>(raw + 4);
  if (threadIdx.x < 6) raw[threadIdx.x] = 0;
  __syncthreads();
  const int slot = threadIdx.x % 3;
  const float old = atomicAdd(&slots[slot], Half(slot + 1.0f));
  EXPECT(old >= 0 && old < 32 * (slot + 1) && int(old) % (slot + 1) == 0);
  atomicAdd(pair, Pair(Half(1.0f), Half(-0.5f)));
  __syncthreads();
  EXPECT(float(slots[slot]) == 32 * (slot + 1) && raw[3] == 0);
  EXPECT(__low2float(*pair) == kThreads && __high2float(*pair) == -kThreads / 2);
}

struct Cells {
  float2 pair;
  float4 quad;
  long long lowest, bits;
  int block_sum, swapped;
  unsigned up, down;
  unsigned short shorts[2];
};
__device__ Cells cells;

__global__ void other_atomics() {
  const int t = threadIdx.x;
  atomicAdd(&cells.pair, make_float2(1, 2));
  atomicAdd(&cells.quad, make_float4(1, 2, 3, 4));
  atomicMin(&cells.lowest, -t * 0x100000000ll);
  atomicOr(&cells.bits, 1ll << (t % 63));
  atomicAdd_block(&cells.block_sum, t);
  atomicInc_system(&cells.up, 9);
  atomicDec_block(&cells.down, 9);
  const int swaps = __syncthreads_count(atomicCAS_block(&cells.swapped, 0, t + 1) == 0);
  const int short_swaps =
      __syncthreads_count(atomicCAS(&cells.shorts[1], (unsigned short)0, (unsigned short)7) == 0);
  EXPECT(swaps == 1 && short_swaps == 1 && cells.shorts[0] == 0 && cells.shorts[1] == 7);
  EXPECT(cells.pair.y == 2 * kThreads && cells.quad.x == kThreads && cells.quad.w == 4 * kThreads);
  EXPECT(cells.lowest == -(kThreads - 1) * 0x100000000ll && cells.bits == 0x7fffffffffffffff);
  EXPECT(cells.block_sum == kThreads * (kThreads - 1) / 2 && cells.up == kThreads % 10 &&
         cells.down == 10 - kThreads % 10);
}

__device__ __align__(16) unsigned char bytes[4][kThreads * 16];

template <typename T>
__device__ bool same(const T& a, const T& b) {
  for (unsigned i = 0; i < sizeof(T); ++i) {
    if (reinterpret_cast<const char*>(&a)[i] != reinterpret_cast<const char*>(&b)[i]) return false;
  }
  return true;
}

template <typename T>
__device__ void expect_hints(T value) {
  const auto cell = [](int row) { return reinterpret_cast<T*>(bytes[row] + 16 * threadIdx.x); };
  __stwb(cell(0), value), __stcg(cell(1), value), __stcs(cell(2), value), __stwt(cell(3), value);
  __syncthreads();
  EXPECT(same(__ldca(cell(0)), value) && same(__ldcg(cell(1)), value) && same(__ldcs(cell(2)), value));
  EXPECT(same(__ldcv(cell(3)), value) && same(__ldlu(cell(0)), value));
}

__global__ void cache_hints() {
  const int t = threadIdx.x;
  expect_hints<signed char>(-t);
  expect_hints<unsigned short>(t * 300);
  expect_hints(t * 0.25f);
  expect_hints(t / 3.0);
  expect_hints(make_char4(1, t, 3, -t));
  expect_hints(make_int2(t, -t));
  expect_hints(make_float4(1, t, 3, -t));
  expect_hints(make_double2(t, -t));
  expect_hints(__float2half(t));
  expect_hints(__floats2bfloat162_rn(t, -t));
}

__device__ __align__(16) const int kSquares[8] = {0, 1, 4, 9, 16, 25, 36, 49};

__global__ void pipeline_copies() {
  __shared__ int4 staged[kThreads];
  __pipeline_memcpy_async(&staged[threadIdx.x], kSquares + threadIdx.x % 2 * 4, 16, 4);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  EXPECT(staged[threadIdx.x].z == __ldg(kSquares + threadIdx.x % 2 * 4 + 2) && staged[threadIdx.x].w == 0);
}

struct __align__(64) Header {
  float fields[16];
  __device__ __noinline__ void take(const Header& other) { *this = other; }
  __device__ __noinline__ void scale(float factor) {
    for (float& field : fields) field *= factor;
  }
};

__device__ __align__(64) float records[4 * 16];

// No access is wider than 16 bytes, so that is all the alignment that a type needs.
__global__ void overaligned_types() {
  Header* const first = reinterpret_cast<Header*>(records + 4 * blockDim.x);
  for (int i = 0; i < 16; ++i) first->fields[i] = i;
  first[1].take(first[0]);
  first[1].scale(2);
  const Header local = first[1];
  first[2] = local;
  first[0] = Header();
  EXPECT(records[4 + 15] == 0 && records[20 + 7] == 14 && records[36 + 15] == 30);
}

__global__ void address_spaces() {
  __shared__ int shared;
  EXPECT(__isShared(&shared) && !__isGlobal(&shared));
  EXPECT(__isGlobal(&cells) && !__isShared(&cells) && !__isLocal(&cells));
  __nanosleep(100);
}

int main() {
  RUN((sixteen_bit_atomics<__half, __half2>), 1, kThreads);
  RUN((sixteen_bit_atomics<__nv_bfloat16, __nv_bfloat162>), 1, kThreads);
  RUN(other_atomics, 1, kThreads);
  RUN(cache_hints, 1, kThreads);
  RUN(pipeline_copies, 1, kThreads);
  RUN(overaligned_types, 1, 1);
  RUN(address_spaces, 1, 1);
  return finish();
}
