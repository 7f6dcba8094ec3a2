// Batched LU. hipBLAS only reads the factors and pivots here, but does not declare them const.
#ifndef RULES_HIP_API_CUBLAS_BATCHED_H_
#define RULES_HIP_API_CUBLAS_BATCHED_H_

static inline cublasStatus_t cublasSgetrsBatched(cublasHandle_t handle, cublasOperation_t op, int n,
                                                 int columns, const float* const a[], int lda,
                                                 const int* pivots, float* const b[], int ldb, int* info,
                                                 int count) {
  return rulesHipAs_cublasStatus_t(hipblasSgetrsBatched(handle, rulesHipOf_cublasOperation_t(op), n, columns,
                                                        (float* const*)a, lda, pivots, b, ldb, info, count));
}

static inline cublasStatus_t cublasDgetrsBatched(cublasHandle_t handle, cublasOperation_t op, int n,
                                                 int columns, const double* const a[], int lda,
                                                 const int* pivots, double* const b[], int ldb, int* info,
                                                 int count) {
  return rulesHipAs_cublasStatus_t(hipblasDgetrsBatched(handle, rulesHipOf_cublasOperation_t(op), n, columns,
                                                        (double* const*)a, lda, pivots, b, ldb, info, count));
}

static inline cublasStatus_t cublasCgetrsBatched(cublasHandle_t handle, cublasOperation_t op, int n,
                                                 int columns, const cuComplex* const a[], int lda,
                                                 const int* pivots, cuComplex* const b[], int ldb, int* info,
                                                 int count) {
  return rulesHipAs_cublasStatus_t(hipblasCgetrsBatched(handle, rulesHipOf_cublasOperation_t(op), n, columns,
                                                        (cuComplex* const*)a, lda, pivots, b, ldb, info,
                                                        count));
}

static inline cublasStatus_t cublasZgetrsBatched(cublasHandle_t handle, cublasOperation_t op, int n,
                                                 int columns, const cuDoubleComplex* const a[], int lda,
                                                 const int* pivots, cuDoubleComplex* const b[], int ldb,
                                                 int* info, int count) {
  return rulesHipAs_cublasStatus_t(hipblasZgetrsBatched(handle, rulesHipOf_cublasOperation_t(op), n, columns,
                                                        (cuDoubleComplex* const*)a, lda, pivots, b, ldb, info,
                                                        count));
}

static inline cublasStatus_t cublasSgetriBatched(cublasHandle_t handle, int n, const float* const a[],
                                                 int lda, const int* pivots, float* const c[], int ldc,
                                                 int* info, int count) {
  return rulesHipAs_cublasStatus_t(
      hipblasSgetriBatched(handle, n, (float* const*)a, lda, (int*)pivots, c, ldc, info, count));
}

static inline cublasStatus_t cublasDgetriBatched(cublasHandle_t handle, int n, const double* const a[],
                                                 int lda, const int* pivots, double* const c[], int ldc,
                                                 int* info, int count) {
  return rulesHipAs_cublasStatus_t(
      hipblasDgetriBatched(handle, n, (double* const*)a, lda, (int*)pivots, c, ldc, info, count));
}

static inline cublasStatus_t cublasCgetriBatched(cublasHandle_t handle, int n, const cuComplex* const a[],
                                                 int lda, const int* pivots, cuComplex* const c[], int ldc,
                                                 int* info, int count) {
  return rulesHipAs_cublasStatus_t(
      hipblasCgetriBatched(handle, n, (cuComplex* const*)a, lda, (int*)pivots, c, ldc, info, count));
}

static inline cublasStatus_t cublasZgetriBatched(cublasHandle_t handle, int n,
                                                 const cuDoubleComplex* const a[], int lda, const int* pivots,
                                                 cuDoubleComplex* const c[], int ldc, int* info, int count) {
  return rulesHipAs_cublasStatus_t(
      hipblasZgetriBatched(handle, n, (cuDoubleComplex* const*)a, lda, (int*)pivots, c, ldc, info, count));
}

#endif
