// cuBLAS's handle, its settings, and the queries about the library.
#ifndef RULES_HIP_API_CUBLAS_HANDLE_H_
#define RULES_HIP_API_CUBLAS_HANDLE_H_

#if RULES_HIP_CUDA_VERSION
#define CUBLAS_VER_MAJOR (RULES_HIP_CUDA_VERSION / 1000)
#define CUBLAS_VER_MINOR (RULES_HIP_CUDA_VERSION % 1000 / 10)
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION (CUBLAS_VER_MAJOR * 10000 + CUBLAS_VER_MINOR * 100)
#endif

// The handles of ROCm's libraries are all void*, so a program could not overload on them.
struct cublasContext;
typedef struct cublasContext* cublasHandle_t;

static inline cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  return rulesHipAs_cublasStatus_t(hipblasCreate((hipblasHandle_t*)handle));
}

// Every mode of cuBLAS allows at least the precision of hipBLAS's default, and hipBLAS refuses the others.
static inline cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  (void)mode;
  return rulesHipAs_cublasStatus_t(hipblasSetMathMode(handle, HIPBLAS_DEFAULT_MATH));
}

static inline cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
  hipblasMath_t hip = HIPBLAS_DEFAULT_MATH;
  const hipblasStatus_t status = hipblasGetMathMode(handle, mode ? &hip : 0);
  if (status == HIPBLAS_STATUS_SUCCESS) *mode = rulesHipAs_cublasMath_t(hip);
  return rulesHipAs_cublasStatus_t(status);
}

static inline cublasStatus_t cublasGetProperty(libraryPropertyType type, int* value) {
  return rulesHipClaimedProperty(type, value) ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_INVALID_VALUE;
}

static inline cublasStatus_t cublasGetVersion(cublasHandle_t handle, int* version) {
  (void)handle;
  if (!version) return CUBLAS_STATUS_INVALID_VALUE;
  *version = RULES_HIP_CUDA_VERSION / 1000 * 10000 + RULES_HIP_CUDA_VERSION % 1000 * 10;
  return CUBLAS_STATUS_SUCCESS;
}

static inline size_t cublasGetCudartVersion(void) { return RULES_HIP_CUDA_VERSION; }

static inline const char* cublasGetStatusName(cublasStatus_t status) {
  RULES_HIP_EACH_CUBLAS_CODE(RULES_HIP_RETURN_NAME)
  return "<unknown>";
}
#define cublasGetStatusString cublasGetStatusName

#endif
