// cuSPARSE's generic functions and conversions, on the matrix [1 0 2 0; 0 0 0 0; 0 3 4 5].
#include <cusparse.h>

#include <cstring>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

constexpr auto kPlain = CUSPARSE_OPERATION_NON_TRANSPOSE, kTurned = CUSPARSE_OPERATION_TRANSPOSE;
constexpr auto k32 = CUSPARSE_INDEX_32I;
constexpr auto kZero = CUSPARSE_INDEX_BASE_ZERO;
constexpr float kOne = 1, kTwo = 2, kNothing = 0;

cusparseHandle_t handle;

// Asks how much scratch memory a function needs, and calls it.
#define WITH_SCRATCH(ask, call, ...)        \
  do {                                      \
    size_t size = 0;                        \
    OK(ask(handle, __VA_ARGS__, &size));    \
    const Array<char> scratch(size + 1);    \
    OK(call(handle, __VA_ARGS__, scratch)); \
  } while (false)

template <typename T>
cusparseDnVecDescr_t vector_of(const Array<T>& values, int size, cudaDataType type = CUDA_R_32F) {
  cusparseDnVecDescr_t vector;
  OK(cusparseCreateDnVec(&vector, size, values, type));
  return vector;
}

cusparseDnMatDescr_t matrix_of(const Array<float>& values, int rows, int columns, int leading,
                               cusparseOrder_t order) {
  cusparseDnMatDescr_t matrix;
  OK(cusparseCreateDnMat(&matrix, rows, columns, leading, values, CUDA_R_32F, order));
  return matrix;
}

void products(cusparseSpMatDescr_t a) {
  const Array<float> x{1, 2, 3, 4}, y{NAN, NAN, NAN}, z{1, 1, 1, 1};
  WITH_SCRATCH(cusparseSpMV_bufferSize, cusparseSpMV, kPlain, &kOne, a, vector_of(x, 4), &kNothing,
               vector_of(y, 3), CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT);
  EXPECT(near(y.read(), {7, 0, 38}));
  WITH_SCRATCH(cusparseSpMV_bufferSize, cusparseSpMV, kTurned, &kTwo, a, vector_of(x, 3), &kOne,
               vector_of(z, 4), CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT);
  EXPECT(near(z.read(), {3, 19, 29, 31}));

  // B is [1 0; 2 0; 3 1; 4 0], given as its transpose by rows. C has a row of padding.
  const Array<float> b{1, 2, 3, 4, 0, 0, 1, 0}, c{1, 1, 1, -1, 1, 1, 1, -1};
  WITH_SCRATCH(cusparseSpMM_bufferSize, cusparseSpMM, kPlain, kTurned, &kOne, a,
               matrix_of(b, 2, 4, 4, CUSPARSE_ORDER_ROW), &kTwo, matrix_of(c, 3, 2, 4, CUSPARSE_ORDER_COL),
               CUDA_R_32F, CUSPARSE_SPMM_ALG_DEFAULT);
  EXPECT(near(c.read(), {9, 2, 40, -1, 4, 2, 6, -1}));

  const Array<float> dense(std::vector<float>(12, 9));
  WITH_SCRATCH(cusparseSparseToDense_bufferSize, cusparseSparseToDense, a,
               matrix_of(dense, 3, 4, 4, CUSPARSE_ORDER_ROW), CUSPARSE_SPARSETODENSE_ALG_DEFAULT);
  EXPECT(near(dense.read(), {1, 0, 2, 0, 0, 0, 0, 0, 0, 3, 4, 5}));
  OK(cusparseDestroySpMat(a));
}

void formats() {
  const Array<float> dense{1, 0, 0, 0, 0, 3, 2, 0, 4, 0, 0, 5}, values(5), by_columns(5);
  const Array<int> offsets(4), columns(5), rows(5), column_offsets(5), column_rows(5);
  const cusparseDnMatDescr_t source = matrix_of(dense, 3, 4, 3, CUSPARSE_ORDER_COL);
  cusparseSpMatDescr_t csr, csc, coo;
  size_t size;
  int64_t height, width, count;
  OK(cusparseCreateCsr(&csr, 3, 4, 0, offsets, nullptr, nullptr, k32, k32, kZero, CUDA_R_32F));
  OK(cusparseDenseToSparse_bufferSize(handle, source, csr, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, &size));
  const Array<char> room(size + 1);
  OK(cusparseDenseToSparse_analysis(handle, source, csr, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, room));
  OK(cusparseSpMatGetSize(csr, &height, &width, &count));
  OK(cusparseCsrSetPointers(csr, offsets, columns, values));
  OK(cusparseDenseToSparse_convert(handle, source, csr, CUSPARSE_DENSETOSPARSE_ALG_DEFAULT, room));
  EXPECT(count == 5 && offsets.read() == Ints{0, 2, 2, 5} && columns.read() == Ints{0, 2, 1, 2, 3} &&
         near(values.read(), {1, 2, 3, 4, 5}));
  products(csr);

  WITH_SCRATCH(cusparseCsr2cscEx2_bufferSize, cusparseCsr2cscEx2, 3, 4, 5, values, offsets, columns,
               by_columns, column_offsets, column_rows, CUDA_R_32F, CUSPARSE_ACTION_NUMERIC, kZero,
               CUSPARSE_CSR2CSC_ALG1);
  EXPECT(column_offsets.read() == Ints{0, 1, 2, 4, 5} && column_rows.read() == Ints{0, 2, 0, 2, 2});
  OK(cusparseCreateCsc(&csc, 3, 4, 5, column_offsets, column_rows, by_columns, k32, k32, kZero, CUDA_R_32F));
  products(csc);

  OK(cusparseXcsr2coo(handle, offsets, 5, 3, rows, kZero));
  // hipSPARSE hides these two functions if it sees CUDART_VERSION.
  OK(cusparseCreateCoo(&coo, 3, 4, 5, columns, rows, values, k32, kZero, CUDA_R_32F));
  OK(cusparseCooSetPointers(coo, rows, columns, values));
  products(coo);

  const Array<int64_t> wide_offsets{1, 3, 3, 6}, wide_columns{1, 3, 2, 3, 4};
  OK(cusparseCreateCsr(&csr, 3, 4, 5, wide_offsets, wide_columns, values, CUSPARSE_INDEX_64I,
                       CUSPARSE_INDEX_64I, CUSPARSE_INDEX_BASE_ONE, CUDA_R_32F));
  products(csr);
}

void sorting() {
  const Array<int> rows{2, 0, 2, 0, 2}, columns{3, 0, 1, 2, 2}, order(5), offsets(4);
  size_t size, more;
  OK(cusparseXcoosort_bufferSizeExt(handle, 3, 4, 5, rows, columns, &size));
  OK(cusparseXcsrsort_bufferSizeExt(handle, 3, 4, 5, offsets, columns, &more));
  const Array<char> scratch(size + more);
  cusparseMatDescr_t description;
  OK(cusparseCreateMatDescr(&description));
  OK(cusparseCreateIdentityPermutation(handle, 5, order));
  OK(cusparseXcoosortByRow(handle, 3, 4, 5, rows, columns, order, scratch));
  OK(cusparseXcoo2csr(handle, rows, 5, 3, offsets, kZero));
  OK(cusparseXcsrsort(handle, 3, 4, 5, description, offsets, columns, order, scratch));
  EXPECT(offsets.read() == Ints{0, 2, 2, 5} && columns.read() == Ints{0, 2, 1, 2, 3} &&
         order.read() == Ints{1, 3, 2, 4, 0});
  OK(cusparseDestroyMatDescr(description));
}

// The conjugate transpose of [i 2] times [3], with the factors in device memory.
void complex_numbers() {
  const Array<int> offsets{0, 2}, columns{0, 1};
  const Array<double> values{0, 1, 2, 0}, x{3, 0}, y{1, 0, 0, 1}, alpha{1, 0}, beta{0, 1};
  cusparseConstSpMatDescr_t a;
  OK(cusparseCreateConstCsr(&a, 1, 2, 2, offsets, columns, values, k32, k32, kZero, CUDA_C_64F));
  OK(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_DEVICE));
  WITH_SCRATCH(cusparseSpMV_bufferSize, cusparseSpMV, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE, alpha, a,
               vector_of(x, 1, CUDA_C_64F), beta, vector_of(y, 2, CUDA_C_64F), CUDA_C_64F,
               CUSPARSE_SPMV_ALG_DEFAULT);
  OK(cusparseSetPointerMode(handle, CUSPARSE_POINTER_MODE_HOST));
  EXPECT(near(y.read(), {0, -2, 5, 0}));
}

// The lower triangle of [2 9; 1 4], and its transpose.
void triangles() {
  const Array<int> offsets{0, 2, 4}, columns{0, 1, 0, 1};
  const Array<float> values{2, 9, 1, 4}, x{2, 9}, y(2);
  cusparseSpMatDescr_t a;
  cusparseFillMode_t fill = CUSPARSE_FILL_MODE_LOWER;
  OK(cusparseCreateCsr(&a, 2, 2, 4, offsets, columns, values, k32, k32, kZero, CUDA_R_32F));
  OK(cusparseSpMatSetAttribute(a, CUSPARSE_SPMAT_FILL_MODE, &fill, sizeof fill));
  const cusparseDnVecDescr_t in = vector_of(x, 2), out = vector_of(y, 2);
  for (const auto op : {kPlain, kTurned}) {
    cusparseSpSVDescr_t analysis;
    size_t size;
    OK(cusparseSpSV_createDescr(&analysis));
    OK(cusparseSpSV_bufferSize(handle, op, &kTwo, a, in, out, CUDA_R_32F, CUSPARSE_SPSV_ALG_DEFAULT, analysis,
                               &size));
    const Array<char> scratch(size + 1);
    OK(cusparseSpSV_analysis(handle, op, &kTwo, a, in, out, CUDA_R_32F, CUSPARSE_SPSV_ALG_DEFAULT, analysis,
                             scratch));
    OK(cusparseSpSV_solve(handle, op, &kTwo, a, in, out, CUDA_R_32F, CUSPARSE_SPSV_ALG_DEFAULT, analysis));
    EXPECT(op == kPlain ? near(y.read(), {2, 4}) : near(y.read(), {-0.25, 4.5}));
    OK(cusparseSpSV_destroyDescr(analysis));
  }
}

void vectors() {
  const Array<int> indices{0, 2};
  const Array<float> values{5, 7}, y{1, 2, 3}, z(3);
  cusparseSpVecDescr_t x;
  OK(cusparseCreateSpVec(&x, 3, 2, indices, values, k32, kZero, CUDA_R_32F));
  float dot = 0;
  WITH_SCRATCH(cusparseSpVV_bufferSize, cusparseSpVV, kPlain, x, vector_of(y, 3), &dot, CUDA_R_32F);
  OK(cusparseAxpby(handle, &kOne, x, &kTwo, vector_of(y, 3)));
  OK(cusparseGather(handle, vector_of(y, 3), x));
  OK(cusparseScatter(handle, x, vector_of(z, 3)));
  EXPECT(near(y.read(), {7, 4, 13}) && near(z.read(), {7, 0, 13}) && dot == 26);
  OK(cusparseDestroySpVec(x));
}

int main() {
  OK(cusparseCreate(&handle));
  formats();
  sorting();
  complex_numbers();
  triangles();
  vectors();
  EXPECT(std::strcmp(cusparseGetErrorName(CUSPARSE_STATUS_ZERO_PIVOT), "CUSPARSE_STATUS_ZERO_PIVOT") == 0);
  OK(cusparseDestroy(handle));
  return finish();
}
