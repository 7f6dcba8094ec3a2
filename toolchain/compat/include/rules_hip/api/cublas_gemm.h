// Matrix products with mixed types.
#ifndef RULES_HIP_API_CUBLAS_GEMM_H_
#define RULES_HIP_API_CUBLAS_GEMM_H_

// hipBLAS takes only the plain compute types. The FAST ones allow less precision, and do not demand it.
static inline hipblasComputeType_t rulesHipPlainComputeType(cublasComputeType_t type) {
  switch (type) {
    case CUBLAS_COMPUTE_16F_PEDANTIC:
      return HIPBLAS_COMPUTE_16F;
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32:
      return HIPBLAS_COMPUTE_32F;
    case CUBLAS_COMPUTE_64F_PEDANTIC:
      return HIPBLAS_COMPUTE_64F;
    case CUBLAS_COMPUTE_32I_PEDANTIC:
      return HIPBLAS_COMPUTE_32I;
    default:
      return rulesHipOf_cublasComputeType_t(type);
  }
}

static inline cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t op_a,
                                          cublasOperation_t op_b, int m, int n, int k, const void* alpha,
                                          const void* a, cudaDataType type_a, int lda, const void* b,
                                          cudaDataType type_b, int ldb, const void* beta, void* c,
                                          cudaDataType type_c, int ldc, cublasComputeType_t compute,
                                          cublasGemmAlgo_t algorithm) {
  if (rulesHipIsBytesToFloats(type_a, type_b, type_c, rulesHipPlainComputeType(compute))) {
    const rulesHipBatch matrices[] = {{a, lda, 0, 0}, {b, ldb, 0, 0}, {c, ldc, 0, 0}};
    return rulesHipGemmOfBytes(handle, op_a, op_b, m, n, k, alpha, beta, matrices, 1);
  }
  return rulesHipAs_cublasStatus_t(
      hipblasGemmEx(handle, rulesHipOf_cublasOperation_t(op_a), rulesHipOf_cublasOperation_t(op_b), m, n, k,
                    alpha, a, type_a, lda, b, type_b, ldb, beta, c, type_c, ldc,
                    rulesHipPlainComputeType(compute), rulesHipOf_cublasGemmAlgo_t(algorithm)));
}

static inline cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t op_a,
                                                 cublasOperation_t op_b, int m, int n, int k,
                                                 const void* alpha, const void* const a[],
                                                 cudaDataType type_a, int lda, const void* const b[],
                                                 cudaDataType type_b, int ldb, const void* beta,
                                                 void* const c[], cudaDataType type_c, int ldc, int count,
                                                 cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
  if (rulesHipIsBytesToFloats(type_a, type_b, type_c, rulesHipPlainComputeType(compute))) {
    const rulesHipBatch matrices[] = {{a, lda, 0, 1}, {b, ldb, 0, 1}, {c, ldc, 0, 1}};
    return rulesHipGemmOfBytes(handle, op_a, op_b, m, n, k, alpha, beta, matrices, count);
  }
  return rulesHipAs_cublasStatus_t(hipblasGemmBatchedEx(
      handle, rulesHipOf_cublasOperation_t(op_a), rulesHipOf_cublasOperation_t(op_b), m, n, k, alpha,
      (const void**)a, type_a, lda, (const void**)b, type_b, ldb, beta, (void**)c, type_c, ldc, count,
      rulesHipPlainComputeType(compute), rulesHipOf_cublasGemmAlgo_t(algorithm)));
}

static inline cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k,
    const void* alpha, const void* a, cudaDataType type_a, int lda, long long stride_a, const void* b,
    cudaDataType type_b, int ldb, long long stride_b, const void* beta, void* c, cudaDataType type_c, int ldc,
    long long stride_c, int count, cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
  if (rulesHipIsBytesToFloats(type_a, type_b, type_c, rulesHipPlainComputeType(compute))) {
    const rulesHipBatch matrices[] = {{a, lda, stride_a, 0}, {b, ldb, stride_b, 0}, {c, ldc, stride_c, 0}};
    return rulesHipGemmOfBytes(handle, op_a, op_b, m, n, k, alpha, beta, matrices, count);
  }
  return rulesHipAs_cublasStatus_t(hipblasGemmStridedBatchedEx(
      handle, rulesHipOf_cublasOperation_t(op_a), rulesHipOf_cublasOperation_t(op_b), m, n, k, alpha, a,
      type_a, lda, stride_a, b, type_b, ldb, stride_b, beta, c, type_c, ldc, stride_c, count,
      rulesHipPlainComputeType(compute), rulesHipOf_cublasGemmAlgo_t(algorithm)));
}

static inline cublasStatus_t cublasSgemmEx(cublasHandle_t handle, cublasOperation_t op_a,
                                           cublasOperation_t op_b, int m, int n, int k, const float* alpha,
                                           const void* a, cudaDataType type_a, int lda, const void* b,
                                           cudaDataType type_b, int ldb, const float* beta, void* c,
                                           cudaDataType type_c, int ldc) {
  return cublasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, type_a, lda, b, type_b, ldb, beta, c, type_c,
                      ldc, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

static inline cublasStatus_t cublasCgemmEx(cublasHandle_t handle, cublasOperation_t op_a,
                                           cublasOperation_t op_b, int m, int n, int k,
                                           const cuComplex* alpha, const void* a, cudaDataType type_a,
                                           int lda, const void* b, cudaDataType type_b, int ldb,
                                           const cuComplex* beta, void* c, cudaDataType type_c, int ldc) {
  return cublasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, type_a, lda, b, type_b, ldb, beta, c, type_c,
                      ldc, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

#ifdef __cplusplus
// Before CUDA 11 the compute type was given as a data type, and C++ still accepts that.

static inline cublasStatus_t cublasMigrateComputeType(cublasHandle_t, cudaDataType type,
                                                      cublasComputeType_t* compute) {
  if (type == HIP_R_16F) {
    *compute = CUBLAS_COMPUTE_16F;
  } else if (type == HIP_R_32F || type == HIP_C_32F) {
    *compute = CUBLAS_COMPUTE_32F;
  } else if (type == HIP_R_64F || type == HIP_C_64F) {
    *compute = CUBLAS_COMPUTE_64F;
  } else if (type == HIP_R_32I) {
    *compute = CUBLAS_COMPUTE_32I;
  } else {
    return CUBLAS_STATUS_NOT_SUPPORTED;
  }
  return CUBLAS_STATUS_SUCCESS;
}

static inline cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t op_a,
                                          cublasOperation_t op_b, int m, int n, int k, const void* alpha,
                                          const void* a, cudaDataType type_a, int lda, const void* b,
                                          cudaDataType type_b, int ldb, const void* beta, void* c,
                                          cudaDataType type_c, int ldc, cudaDataType type,
                                          cublasGemmAlgo_t algorithm) {
  cublasComputeType_t compute;
  if (cublasMigrateComputeType(handle, type, &compute)) return CUBLAS_STATUS_NOT_SUPPORTED;
  return cublasGemmEx(handle, op_a, op_b, m, n, k, alpha, a, type_a, lda, b, type_b, ldb, beta, c, type_c,
                      ldc, compute, algorithm);
}

static inline cublasStatus_t cublasGemmBatchedEx(cublasHandle_t handle, cublasOperation_t op_a,
                                                 cublasOperation_t op_b, int m, int n, int k,
                                                 const void* alpha, const void* const a[],
                                                 cudaDataType type_a, int lda, const void* const b[],
                                                 cudaDataType type_b, int ldb, const void* beta,
                                                 void* const c[], cudaDataType type_c, int ldc, int count,
                                                 cudaDataType type, cublasGemmAlgo_t algorithm) {
  cublasComputeType_t compute;
  if (cublasMigrateComputeType(handle, type, &compute)) return CUBLAS_STATUS_NOT_SUPPORTED;
  return cublasGemmBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, type_a, lda, b, type_b, ldb, beta, c,
                             type_c, ldc, count, compute, algorithm);
}

static inline cublasStatus_t cublasGemmStridedBatchedEx(
    cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b, int m, int n, int k,
    const void* alpha, const void* a, cudaDataType type_a, int lda, long long stride_a, const void* b,
    cudaDataType type_b, int ldb, long long stride_b, const void* beta, void* c, cudaDataType type_c, int ldc,
    long long stride_c, int count, cudaDataType type, cublasGemmAlgo_t algorithm) {
  cublasComputeType_t compute;
  if (cublasMigrateComputeType(handle, type, &compute)) return CUBLAS_STATUS_NOT_SUPPORTED;
  return cublasGemmStridedBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, type_a, lda, stride_a, b, type_b,
                                    ldb, stride_b, beta, c, type_c, ldc, stride_c, count, compute, algorithm);
}
#endif

#endif
