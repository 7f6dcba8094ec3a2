// Products of 8-bit integers into floats, which rocBLAS lacks. The factors are made floats on the host, since
// this header has no kernels; so the call waits for its stream, and cannot be captured in a graph.
#ifndef RULES_HIP_API_CUBLAS_BYTES_H_
#define RULES_HIP_API_CUBLAS_BYTES_H_

static inline int rulesHipIsBytesToFloats(cudaDataType a, cudaDataType b, cudaDataType c,
                                          hipblasComputeType_t compute) {
  return a == HIP_R_8I && b == HIP_R_8I && c == HIP_R_32F && compute == HIPBLAS_COMPUTE_32F;
}

static inline hipError_t rulesHipCopyNow(void* to, const void* from, size_t bytes, hipStream_t stream) {
  const hipError_t status = hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream);
  return status == hipSuccess ? hipStreamSynchronize(stream) : status;
}

// Makes *floats a copy of a matrix in device memory, with the same leading dimension.
static inline hipError_t rulesHipWiden(float** floats, const void* bytes, int rows, int columns, int ld,
                                       hipStream_t stream) {
  if (rows <= 0 || columns <= 0 || ld < rows) return hipSuccess;
  const size_t count = (size_t)ld * (columns - 1) + rows;
  float* wide = (float*)malloc(count * (sizeof(float) + 1));
  if (!wide) return hipErrorOutOfMemory;
  signed char* narrow = (signed char*)(wide + count);
  hipError_t status = rulesHipCopyNow(narrow, bytes, count, stream);
  for (size_t i = 0; status == hipSuccess && i < count; ++i) wide[i] = narrow[i];
  if (status == hipSuccess) status = hipMalloc((void**)floats, count * sizeof(float));
  if (status == hipSuccess) status = rulesHipCopyNow(*floats, wide, count * sizeof(float), stream);
  free(wide);
  return status;
}

// The matrices of a batch: `stride` elements apart, or those that an array in device memory points to.
typedef struct {
  const void* data;
  int ld;
  long long stride;
  int indirect;
} rulesHipBatch;

static inline cublasStatus_t rulesHipGemmOfBytes(cublasHandle_t handle, cublasOperation_t op_a,
                                                 cublasOperation_t op_b, int m, int n, int k,
                                                 const void* alpha, const void* beta,
                                                 const rulesHipBatch matrices[3], int count) {
  hipStream_t stream = 0;
  hipblasStatus_t status = count < 0 ? HIPBLAS_STATUS_INVALID_VALUE : hipblasGetStream(handle, &stream);
  for (int i = 0; i < count && status == HIPBLAS_STATUS_SUCCESS; ++i) {
    const int rows[] = {op_a == CUBLAS_OP_N ? m : k, op_b == CUBLAS_OP_N ? k : n};
    const int columns[] = {op_a == CUBLAS_OP_N ? k : m, op_b == CUBLAS_OP_N ? n : k};
    float* floats[3] = {NULL, NULL, NULL};
    hipError_t copied = hipSuccess;
    for (int j = 0; j < 3 && copied == hipSuccess; ++j) {
      const rulesHipBatch* batch = &matrices[j];
      const char* at = (const char*)batch->data + i * batch->stride * (j == 2 ? (int)sizeof(float) : 1);
      if (batch->indirect)
        copied = rulesHipCopyNow(&at, (const char* const*)batch->data + i, sizeof at, stream);
      if (j == 2) {
        floats[j] = (float*)at;
      } else if (copied == hipSuccess) {
        copied = rulesHipWiden(&floats[j], at, rows[j], columns[j], batch->ld, stream);
      }
    }
    status =
        copied != hipSuccess
            ? HIPBLAS_STATUS_EXECUTION_FAILED
            : hipblasSgemm(handle, rulesHipOf_cublasOperation_t(op_a), rulesHipOf_cublasOperation_t(op_b), m,
                           n, k, (const float*)alpha, floats[0], matrices[0].ld, floats[1], matrices[1].ld,
                           (const float*)beta, floats[2], matrices[2].ld);
    // These wait for the product.
    (void)hipFree(floats[0]), (void)hipFree(floats[1]);
  }
  return rulesHipAs_cublasStatus_t(status);
}

#endif
