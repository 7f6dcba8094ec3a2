// What the routines of cublas.h share: one handle and the last error.
#ifndef RULES_HIP_API_CUBLAS_LEGACY_H_
#define RULES_HIP_API_CUBLAS_LEGACY_H_

// One for the whole program, in C too.
#ifdef __cplusplus
extern "C" {
#endif
struct rulesHipLegacyBlas {
  cublasHandle_t handle;
  cublasStatus_t error;
};
RULES_HIP_ONE_PER_PROGRAM struct rulesHipLegacyBlas rulesHipLegacy = {0, CUBLAS_STATUS_SUCCESS};
#ifdef __cplusplus
}
#endif

static inline cublasStatus_t cublasInit(void) {
  return rulesHipLegacy.handle ? CUBLAS_STATUS_SUCCESS : cublasCreate(&rulesHipLegacy.handle);
}

// Programs leave out cublasInit, and cuBLAS lets them.
static inline cublasHandle_t rulesHipLegacyHandle(void) {
  cublasInit();
  return rulesHipLegacy.handle;
}

static inline void rulesHipLegacyKeep(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) rulesHipLegacy.error = status;
}

static inline cublasStatus_t cublasShutdown(void) {
  const cublasHandle_t handle = rulesHipLegacy.handle;
  rulesHipLegacy.handle = 0;
  return handle ? cublasDestroy_v2(handle) : CUBLAS_STATUS_NOT_INITIALIZED;
}

static inline cublasStatus_t cublasGetError(void) {
  const cublasStatus_t error = rulesHipLegacy.error;
  rulesHipLegacy.error = CUBLAS_STATUS_SUCCESS;
  return error;
}

static inline cublasStatus_t cublasAlloc(int count, int size, void** memory) {
  if (count <= 0 || size <= 0) return CUBLAS_STATUS_INVALID_VALUE;
  return hipMalloc(memory, (size_t)count * size) ? CUBLAS_STATUS_ALLOC_FAILED : CUBLAS_STATUS_SUCCESS;
}

static inline cublasStatus_t cublasFree(void* memory) {
  return hipFree(memory) ? CUBLAS_STATUS_INTERNAL_ERROR : CUBLAS_STATUS_SUCCESS;
}

static inline cublasStatus_t cublasSetKernelStream(cudaStream_t stream) {
  return cublasSetStream_v2(rulesHipLegacyHandle(), stream);
}

#define cublasGetVersion(version) cublasGetVersion(0, version)

// The place of a letter, in either case, among some. For another letter it is one that no enumerator has.
static inline int rulesHipLegacyLetter(char letter, const char* letters) {
  const char* const found = strchr(letters, letter | ' ');
  return found ? (int)(found - letters) : rulesHipNoTwin();
}
#define rulesHipLegacyOp(letter) ((cublasOperation_t)rulesHipLegacyLetter(letter, "ntc"))
#define rulesHipLegacyFill(letter) ((cublasFillMode_t)rulesHipLegacyLetter(letter, "lu"))
#define rulesHipLegacyDiagonal(letter) ((cublasDiagType_t)rulesHipLegacyLetter(letter, "nu"))
#define rulesHipLegacySide(letter) ((cublasSideMode_t)rulesHipLegacyLetter(letter, "lr"))

#endif
