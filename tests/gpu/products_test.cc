// Products that cuBLAS and cuBLASLt have, and that ROCm's libraries refuse or get wrong.
#include <cublasLt.h>
#include <cublas_v2.h>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

constexpr int kRows = 4, kColumns = 12, kDepth = 8;

template <typename T>
std::vector<T> numbers(int count, int step) {
  std::vector<T> all(count);
  for (int i = 0; i < count; ++i) all[i] = static_cast<T>(i * step % 11 - 5);
  return all;
}

void batches_of_bytes() {
  const auto a = numbers<signed char>(2 * kRows * kDepth, 3), b = numbers<signed char>(kDepth * kColumns, 7);
  Array<signed char> on_a(a), on_b(b);
  Array<float> c(std::vector<float>(2 * kRows * kColumns, 1)), scalars{0.5f, 2};
  std::vector<double> want(2 * kRows * kColumns, 2);
  for (size_t i = 0; i < want.size(); ++i) {
    const int row = i / (kRows * kColumns) * kRows + i % kRows, column = i / kRows % kColumns;
    for (int k = 0; k < kDepth; ++k) want[i] += 0.5 * a[row * kDepth + k] * b[column * kDepth + k];
  }
  cublasHandle_t handle;
  OK(cublasCreate(&handle));
  OK(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  OK(cublasGemmStridedBatchedEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, kRows, kColumns, kDepth, scalars, on_a,
                                CUDA_R_8I, kDepth, kRows * kDepth, on_b, CUDA_R_8I, kDepth, 0, scalars + 1, c,
                                CUDA_R_32F, kRows, kRows * kColumns, 2, CUBLAS_COMPUTE_32F,
                                CUBLAS_GEMM_DEFAULT));
  EXPECT(near(c.read(), want));
  OK(cublasDestroy(handle));
}

struct Layout {
  Layout(int rows, int columns, bool by_rows) : down(by_rows ? columns : 1), along(by_rows ? 1 : rows) {
    const int32_t order = by_rows ? CUBLASLT_ORDER_ROW : CUBLASLT_ORDER_COL;
    OK(cublasLtMatrixLayoutCreate(&handle, CUDA_R_32F, rows, columns, by_rows ? columns : rows));
    OK(cublasLtMatrixLayoutSetAttribute(handle, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order));
  }
  ~Layout() { OK(cublasLtMatrixLayoutDestroy(handle)); }
  int at(int row, int column) const { return row * down + column * along; }

  cublasLtMatrixLayout_t handle;
  int down, along;
};

// D = A' B + 2 D, with each matrix in either order, and no algorithm chosen.
void orders(cublasLtHandle_t handle, int by_rows) {
  const Layout of_a(kDepth, kRows, by_rows & 1), of_b(kDepth, kColumns, by_rows & 2),
      of_d(kRows, kColumns, by_rows & 4);
  const auto a = numbers<float>(kRows * kDepth, 3), b = numbers<float>(kDepth * kColumns, 7),
             c = numbers<float>(kRows * kColumns, 5);
  std::vector<double> want(c.size());
  for (int i = 0; i < kRows * kColumns; ++i) {
    double& cell = want[of_d.at(i % kRows, i / kRows)] = 2 * c[of_d.at(i % kRows, i / kRows)];
    for (int k = 0; k < kDepth; ++k) cell += a[of_a.at(k, i % kRows)] * b[of_b.at(k, i / kRows)];
  }
  Array<float> on_a(a), on_b(b), d(c);
  const float one = 1, two = 2;
  const cublasOperation_t transposed = CUBLAS_OP_T;
  cublasLtMatmulDesc_t product;
  OK(cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  OK(cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_TRANSA, &transposed, sizeof transposed));
  OK(cublasLtMatmul(handle, product, &one, on_a, of_a.handle, on_b, of_b.handle, &two, d, of_d.handle, d,
                    of_d.handle, nullptr, nullptr, 0, 0));
  EXPECT(near(d.read(), want));
  OK(cublasLtMatmulDescDestroy(product));
}

int main() {
  batches_of_bytes();
  cublasLtHandle_t handle;
  OK(cublasLtCreate(&handle));
  for (int by_rows = 0; by_rows < 8; ++by_rows) orders(handle, by_rows);
  OK(cublasLtDestroy(handle));
  return finish();
}
