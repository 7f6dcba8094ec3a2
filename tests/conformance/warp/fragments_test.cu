// Programs know which elements of a fragment each lane has, though CUDA does not say.
#include <cuda_bf16.h>
#include <mma.h>

#include "tests/conformance/expect.h"

using namespace nvcuda::wmma;

constexpr int kWarps = 3, kStride = 32, kSize = kStride * kStride;

__device__ __align__(32) double memory[kWarps][kSize];

template <typename Stored, typename Entry>
__device__ Stored* write_matrix(Entry entry) {
  Stored* const cells = reinterpret_cast<Stored*>(memory[threadIdx.x / 32]);
  __syncwarp();
  for (int i = threadIdx.x % 32; i < kSize; i += 32)
    cells[i] = Stored(float(entry(i / kStride, i % kStride)));
  __syncwarp();
  return cells;
}

template <typename Use, int M, int N, int K, typename T, typename Stored>
__device__ void load(fragment<Use, M, N, K, T, row_major>& matrix, const Stored* cells) {
  load_matrix_sync(matrix, cells, kStride);
}
template <int M, int N, int K, typename T>
__device__ void load(fragment<accumulator, M, N, K, T>& matrix, const T* cells) {
  load_matrix_sync(matrix, cells, kStride, mem_row_major);
}

struct Step {
  int rows, columns;
};

// How far a bit of the lane's number, or of an element's, moves the element.
struct Layout {
  int count;
  Step in_quad, quad, bits[4];
};

template <typename Use, int M, int N, int K, typename T, typename Order = row_major>
__global__ void check(Layout layout) {
  fragment<Use, M, N, K, T, Order> rows, columns;
  using Stored = typename decltype(rows)::storage_element_type;
  load(rows, write_matrix<Stored>([](int row, int) { return row; }));
  load(columns, write_matrix<Stored>([](int, int column) { return column; }));
  EXPECT(rows.num_elements == layout.count && sizeof rows == (layout.count * sizeof(Stored) + 7) / 8 * 8);
  const int place = threadIdx.x % 4, quad = threadIdx.x % 32 / 4;
  for (int i = 0; i < rows.num_elements; ++i) {
    int row = place * layout.in_quad.rows + quad * layout.quad.rows;
    int column = place * layout.in_quad.columns + quad * layout.quad.columns;
    for (int bit = 0; bit < 4; ++bit) {
      row += (i >> bit & 1) * layout.bits[bit].rows;
      column += (i >> bit & 1) * layout.bits[bit].columns;
    }
    EXPECT(float(rows.x[i]) == row && float(columns.x[i]) == column);
  }
}

#define CHECK(kind, ...)                                       \
  check<UNWRAP kind><<<1, 32 * kWarps>>>(Layout{__VA_ARGS__}); \
  expect::collect(#kind)
#define UNWRAP(...) __VA_ARGS__

__device__ int entry(int row, int column) { return (threadIdx.x / 32 + 5 * row + column * column) % 5 - 2; }

// As in attention: scores are scaled by row, become a factor with no trip through memory, and are stored by
// hand.
__global__ void attend() {
  fragment<matrix_a, 16, 16, 16, __half, row_major> a;
  fragment<matrix_b, 16, 16, 16, __half, row_major> b;
  fragment<accumulator, 16, 16, 16, float> scores, result;
  const __half* const cells = write_matrix<__half>([](int row, int column) { return entry(row, column); });
  load(a, cells);
  load(b, cells);
  fill_fragment(scores, 0);
  fill_fragment(result, 0);
  mma_sync(scores, a, b, scores);
  const int top = threadIdx.x % 32 / 4, left = threadIdx.x % 4 * 2;
  for (int i = 0; i < 8; ++i) a.x[i] = scores.x[i] * (top + (i & 2) * 4);
  mma_sync(result, a, b, result);
  for (int i = 0; i < 8; ++i) {
    const int row = top + (i & 2) * 4, column = left + i % 2 + i / 4 * 8;
    int want = 0;
    for (int k = 0; k < 256; ++k)
      want += row * entry(row, k % 16) * entry(k % 16, k / 16) * entry(k / 16, column);
    EXPECT(fabsf(result.x[i] - want) < 1e-2f);
  }
}

int main() {
  using bfloat = __nv_bfloat16;
  using byte = signed char;
  CHECK((matrix_a, 16, 16, 16, __half), 16, {0, 2}, {1, 0}, {{0, 1}, {8, 0}, {0, 8}});
  CHECK((matrix_b, 16, 16, 16, __half), 16, {2, 0}, {0, 1}, {{1, 0}, {8, 0}, {0, 8}});
  CHECK((matrix_a, 32, 8, 16, __half), 16, {0, 2}, {1, 0}, {{0, 1}, {8, 0}, {0, 8}, {16, 0}});
  CHECK((matrix_b, 32, 8, 16, __half), 16, {2, 0}, {0, 1}, {{1, 0}, {8, 0}});
  CHECK((matrix_a, 8, 32, 16, bfloat), 4, {0, 2}, {1, 0}, {{0, 1}, {0, 8}});
  CHECK((matrix_b, 8, 32, 16, bfloat), 16, {2, 0}, {0, 1}, {{1, 0}, {0, 8}, {8, 0}, {0, 16}});
  CHECK((matrix_a, 16, 16, 16, byte), 8, {0, 4}, {1, 0}, {{0, 1}, {0, 2}, {8, 0}});
  CHECK((matrix_b, 16, 16, 16, byte), 8, {4, 0}, {0, 1}, {{1, 0}, {2, 0}, {0, 8}});
  CHECK((matrix_a, 32, 8, 16, byte), 16, {0, 4}, {1, 0}, {{0, 1}, {0, 2}, {8, 0}, {16, 0}});
  CHECK((matrix_b, 32, 8, 16, byte), 4, {4, 0}, {0, 1}, {{1, 0}, {2, 0}});
  CHECK((matrix_a, 16, 16, 8, precision::tf32), 4, {0, 1}, {1, 0}, {{8, 0}, {0, 4}});
  CHECK((matrix_b, 16, 16, 8, precision::tf32), 4, {1, 0}, {0, 1}, {{4, 0}, {0, 8}});
  CHECK((matrix_a, 8, 8, 4, double), 1, {0, 1}, {1, 0}, {});
  CHECK((matrix_b, 8, 8, 4, double), 1, {1, 0}, {0, 1}, {});
  CHECK((accumulator, 16, 16, 16, float, void), 8, {0, 2}, {1, 0}, {{0, 1}, {8, 0}, {0, 8}});
  CHECK((accumulator, 32, 8, 16, __half, void), 8, {0, 2}, {1, 0}, {{0, 1}, {8, 0}, {16, 0}});
  CHECK((accumulator, 8, 32, 16, int, void), 8, {2, 0}, {0, 1}, {{1, 0}, {0, 8}, {0, 16}});
  CHECK((accumulator, 8, 8, 4, double, void), 2, {0, 2}, {1, 0}, {{0, 1}});
  RUN(attend, 1, 32 * kWarps);
  return finish();
}
