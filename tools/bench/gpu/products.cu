// A tiled product of halves into floats, with CUDA's two ways to the matrix cores. Under compat = "off" both
// are one kernel, written for the GPU by hand. A is stored by rows and B by columns.
#ifdef __CUDACC__
#include <mma.h>
#else
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#endif

namespace {

constexpr int kThreads = 128, kSide = 64, kStep = 32, kPitch = kStep + 8;
using Tile = __half[kSide][kPitch];

__device__ __forceinline__ void fetch(Tile& tile, const __half* from, int depth) {
#pragma unroll
  for (int part = 0; part < 2; ++part) {
    const unsigned line = part * kSide / 2 + threadIdx.x / 4, along = threadIdx.x % 4 * 8;
    *reinterpret_cast<uint4*>(&tile[line][along]) =
        *reinterpret_cast<const uint4*>(from + line * depth + along);
  }
}

// Calls `step` with each 16 places along the block's lines.
template <typename Step>
__device__ __forceinline__ void sweep(const __half* a, const __half* b, int depth, Step step) {
  __shared__ __attribute__((aligned(32))) Tile rows, columns;
#pragma nounroll
  for (int k = 0; k < depth; k += kStep) {
    fetch(rows, a + blockIdx.y * kSide * depth + k, depth);
    fetch(columns, b + blockIdx.x * kSide * depth + k, depth);
    __syncthreads();
    step(rows, columns, 0);
    step(rows, columns, 16);
    __syncthreads();
  }
}

__device__ __forceinline__ float* corner(float* c, int width, int row, int column) {
  return c + (blockIdx.y * kSide + row) * width + blockIdx.x * kSide + column;
}

}  // namespace

#define KERNEL(name)                                     \
  extern "C" __global__ void __launch_bounds__(kThreads) \
      name(const __half* a, const __half* b, float* c, int width, int depth)

#ifdef __CUDACC__

KERNEL(gemm_wmma) {
  using namespace nvcuda::wmma;
  const int top = threadIdx.x / 64 * 32, left = threadIdx.x / 32 % 2 * 32;
  fragment<accumulator, 16, 16, 16, float> sums[4];
  for (auto& sum : sums) fill_fragment(sum, 0);
  sweep(a, b, depth, [&](const Tile& rows, const Tile& columns, int k) {
    fragment<matrix_a, 16, 16, 16, __half, row_major> x[2];
    fragment<matrix_b, 16, 16, 16, __half, col_major> y[2];
#pragma unroll
    for (int i = 0; i < 2; ++i) {
      load_matrix_sync(x[i], &rows[top + 16 * i][k], kPitch);
      load_matrix_sync(y[i], &columns[left + 16 * i][k], kPitch);
    }
#pragma unroll
    for (int i = 0; i < 4; ++i) mma_sync(sums[i], x[i / 2], y[i % 2], sums[i]);
  });
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    store_matrix_sync(corner(c, width, top + i / 2 * 16, left + i % 2 * 16), sums[i], width, mem_row_major);
  }
}

static __device__ __forceinline__ void load_four(unsigned (&to)[4], const __half* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(static_cast<unsigned>(__cvta_generic_to_shared(row))));
}

KERNEL(gemm_ptx) {
  const int top = threadIdx.x / 64 * 32, left = threadIdx.x / 32 % 2 * 32, lane = threadIdx.x % 32;
  float sums[8][4] = {};
  sweep(a, b, depth, [&](const Tile& rows, const Tile& columns, int k) {
    unsigned x[2][4], y[2][4];
#pragma unroll
    for (int i = 0; i < 2; ++i) {
      load_four(x[i], &rows[top + 16 * i + lane % 16][k + lane / 16 * 8]);
      load_four(y[i], &columns[left + 16 * i + lane % 16][k + lane / 16 * 8]);
    }
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      const unsigned *p = x[i / 4], *q = y[i / 2 % 2] + i % 2;
      asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "
          "{%0, %1, %2, %3};"
          : "+f"(sums[i][0]), "+f"(sums[i][1]), "+f"(sums[i][2]), "+f"(sums[i][3])
          : "r"(p[0]), "r"(p[1]), "r"(p[2]), "r"(p[3]), "r"(q[0]), "r"(q[2]));
    }
  });
#pragma unroll
  for (int i = 0; i < 32; ++i) {
    const int row = i / 16 * 16 + i / 2 % 2 * 8 + lane / 4, column = i / 4 % 4 * 8 + lane % 4 * 2 + i % 2;
    *corner(c, width, top + row, left + column) = sums[i / 4][i % 4];
  }
}

#else

// A lane has kHeld places of a line, and rows of a tile in runs of kRun.
#if defined(__GFX11__)
constexpr int kWave = 32, kHeld = 16, kRun = 1;
#define MULTIPLY(a, b, c) __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, c)
#elif defined(__GFX12__)
constexpr int kWave = 32, kHeld = 8, kRun = 8;
#define MULTIPLY(a, b, c) __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(a, b, c)
#else
constexpr int kWave = 64, kHeld = 4, kRun = 4;
#define MULTIPLY(a, b, c) __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0)
#endif

static __device__ __forceinline__ void by_hand(const __half* a, const __half* b, float* c, int width,
                                               int depth) {
  constexpr int kAcross = kWave / 16, kSums = 256 / kWave;
  using Line = _Float16 __attribute__((ext_vector_type(kHeld), aligned(8)));
  const int top = threadIdx.x / 64 * 32, left = threadIdx.x % 64 / kWave * 32;
  const int line = threadIdx.x % 16, group = threadIdx.x % kWave / 16, along = group * kHeld % 16;
  float __attribute__((ext_vector_type(kSums))) sums[2 * kAcross] = {};
  sweep(a, b, depth, [&](const Tile& rows, const Tile& columns, int k) {
#pragma unroll
    for (int i = 0; i < 2 * kAcross; ++i) {
      const __half* x = &rows[top + i / kAcross * 16 + line][k + along];
      const __half* y = &columns[left + i % kAcross * 16 + line][k + along];
      sums[i] = MULTIPLY(*reinterpret_cast<const Line*>(x), *reinterpret_cast<const Line*>(y), sums[i]);
    }
  });
#pragma unroll
  for (int i = 0; i < 32; ++i) {
    const int tile = i / kSums, item = i % kSums, row = item % kRun + kRun * (group + item / kRun * kAcross);
    *corner(c, width, top + tile / kAcross * 16 + row, left + tile % kAcross * 16 + line) = sums[tile][item];
  }
}

KERNEL(gemm_wmma) { by_hand(a, b, c, width, depth); }
KERNEL(gemm_ptx) { by_hand(a, b, c, width, depth); }

#endif
