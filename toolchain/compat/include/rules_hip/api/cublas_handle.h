// cuBLAS's handle, its settings, and the queries about the library.
#ifndef RULES_HIP_API_CUBLAS_HANDLE_H_
#define RULES_HIP_API_CUBLAS_HANDLE_H_

#include <stdlib.h>

#if RULES_HIP_CUDA_VERSION
#define CUBLAS_VER_MAJOR (RULES_HIP_CUDA_VERSION / 1000)
#define CUBLAS_VER_MINOR (RULES_HIP_CUDA_VERSION % 1000 / 10)
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION (CUBLAS_VER_MAJOR * 10000 + CUBLAS_VER_MINOR * 100)
#endif

// The handles of ROCm's libraries are all void*, so a program could not overload on them.
struct cublasContext;
typedef struct cublasContext* cublasHandle_t;

// Every mode of cuBLAS allows at least the precision of hipBLAS's default, and hipBLAS refuses the others. So
// a mode is only kept to be read back. An entry stays for the next handle at its address.
struct rulesHipMathMode {
  cublasHandle_t handle;
  cublasMath_t mode;
  struct rulesHipMathMode* next;
};
RULES_HIP_ONE_PER_PROGRAM struct rulesHipMathMode* rulesHipMathModes = 0;

static inline struct rulesHipMathMode* rulesHipMathModeOf(cublasHandle_t handle) {
  struct rulesHipMathMode* entry = __atomic_load_n(&rulesHipMathModes, __ATOMIC_ACQUIRE);
  while (entry && entry->handle != handle) entry = entry->next;
  return entry;
}

static inline cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  struct rulesHipMathMode* entry = rulesHipMathModeOf(handle);
  if (!handle) return CUBLAS_STATUS_NOT_INITIALIZED;
  if (!entry && mode != CUBLAS_DEFAULT_MATH) {
    entry = (struct rulesHipMathMode*)calloc(1, sizeof *entry);
    if (!entry) return CUBLAS_STATUS_ALLOC_FAILED;
    entry->handle = handle;
    while (!__atomic_compare_exchange_n(&rulesHipMathModes, &entry->next, entry, 1, __ATOMIC_RELEASE,
                                        __ATOMIC_RELAXED)) {
    }
  }
  if (entry) entry->mode = mode;
  return CUBLAS_STATUS_SUCCESS;
}

static inline cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
  const struct rulesHipMathMode* entry = rulesHipMathModeOf(handle);
  if (!handle || !mode) return handle ? CUBLAS_STATUS_INVALID_VALUE : CUBLAS_STATUS_NOT_INITIALIZED;
  *mode = entry ? entry->mode : CUBLAS_DEFAULT_MATH;
  return CUBLAS_STATUS_SUCCESS;
}

static inline cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  const hipblasStatus_t status = hipblasCreate((hipblasHandle_t*)handle);
  return status == HIPBLAS_STATUS_SUCCESS ? cublasSetMathMode(*handle, CUBLAS_DEFAULT_MATH)
                                          : rulesHipAs_cublasStatus_t(status);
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
