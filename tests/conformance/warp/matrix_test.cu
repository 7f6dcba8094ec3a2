// nvcuda::wmma. Each warp multiplies matrices of its own, of small integers, so every result is exact, but
// for the last bit of RDNA 3's sums.
#include <cuda_bf16.h>
#include <mma.h>

#include <climits>
#include <initializer_list>
#include <type_traits>

#include "tests/conformance/expect.h"

using namespace nvcuda::wmma;

// On 64 lanes, the first two share a wave and the third is alone in one.
constexpr int kWarps = 3, kStride = 32, kSize = kStride * kStride;

__device__ int entry(int matrix, int row, int column) {
  return (7 * matrix + 5 * row + column * column + row * column) % 9 - 4;
}

__device__ __align__(32) double memory[kWarps][3][kSize];

template <typename Stored>
__device__ Stored* write_matrix(int which, bool by_rows) {
  const int warp = threadIdx.x / 32;
  Stored* const cells = reinterpret_cast<Stored*>(memory[warp][which]);
  for (int i = threadIdx.x % 32; i < kSize; i += 32) {
    const int major = i / kStride, minor = i % kStride;
    cells[i] = Stored(float(entry(3 * warp + which, by_rows ? major : minor, by_rows ? minor : major)));
  }
  __syncwarp();
  return cells;
}

// A is stored by rows and B by columns, or the other way round.
template <int M, int N, int K, typename T, typename Stored, typename Sum, bool kRows>
__global__ void multiply() {
  fragment<matrix_a, M, N, K, T, typename std::conditional<kRows, row_major, col_major>::type> a;
  fragment<matrix_b, M, N, K, T, typename std::conditional<kRows, col_major, row_major>::type> b;
  fragment<accumulator, M, N, K, Sum> c, d;
  Sum* const result = write_matrix<Sum>(2, kRows);
  load_matrix_sync(a, write_matrix<Stored>(0, kRows), kStride);
  load_matrix_sync(b, write_matrix<Stored>(1, !kRows), kStride);
  load_matrix_sync(c, result, kStride, kRows ? mem_row_major : mem_col_major);
  fill_fragment(d, Sum(3.0f));
  mma_sync(d, a, b, d);
  for (int i = 0; i < d.num_elements; ++i) d.x[i] = d.x[i] - c.x[i];
  __syncwarp();
  store_matrix_sync(result, d, kStride, kRows ? mem_col_major : mem_row_major);
  __syncwarp();

  const int first = threadIdx.x / 32 * 3;
  for (int i = threadIdx.x % 32; i < M * N; i += 32) {
    const int row = i / N, column = i % N;
    int want = 3 - entry(first + 2, row, column);
    for (int k = 0; k < K; ++k) want += entry(first, row, k) * entry(first + 1, k, column);
    EXPECT(fabsf(float(result[kRows ? column * kStride + row : row * kStride + column]) - want) < 1e-3f);
  }
  EXPECT(__float_to_tf32(1 + 0x1p-11f) == 1 + 0x1p-10f && __float_to_tf32(-1 - 0x1p-12f) == -1);
}

// Each sum is 16 * x * y + addend. Those of integers saturate.
template <typename T, typename Sum>
__device__ bool gives(T x, T y, Sum addend, Sum want) {
  fragment<matrix_a, 16, 16, 16, T, row_major> a;
  fragment<matrix_b, 16, 16, 16, T, col_major> b;
  fragment<accumulator, 16, 16, 16, Sum> c;
  fill_fragment(a, x);
  fill_fragment(b, y);
  fill_fragment(c, addend);
  if constexpr (std::is_integral<Sum>::value) {
    mma_sync(c, a, b, c, true);
  } else {
    mma_sync(c, a, b, c);
  }
  bool all = true;
  for (const Sum sum : c.x) all &= sum == want;
  return all;
}

// One warp's infinities and subnormals are its own, whether the other multiplies with it or not.
__global__ void edges() {
  const int warp = threadIdx.x / 32;
  for (int idle = 0; idle < 3; ++idle) {
    if (warp == idle) continue;
    EXPECT(gives(__half(warp ? INFINITY : 0x1p-20f), __half(4.0f), 0.0f, warp ? INFINITY : 0x1p-14f));
  }
  const unsigned char highest = 255;
  for (int addend : {0, INT_MAX - warp}) {
    EXPECT(gives(highest, highest, addend, addend ? INT_MAX : 16 * 255 * 255));
  }
}

int main() {
  RUN(edges, 1, 64);
  RUN((multiply<16, 16, 16, __half, __half, float, true>), 1, 32 * kWarps);
  RUN((multiply<32, 8, 16, __half, __half, __half, false>), 1, 32 * kWarps);
  RUN((multiply<8, 32, 16, __nv_bfloat16, __nv_bfloat16, float, true>), 1, 32 * kWarps);
  RUN((multiply<16, 16, 8, precision::tf32, float, float, false>), 1, 32 * kWarps);
  RUN((multiply<16, 16, 16, signed char, signed char, int, true>), 1, 32 * kWarps);
  RUN((multiply<8, 8, 4, double, double, double, true>), 1, 32 * kWarps);
  return finish();
}
