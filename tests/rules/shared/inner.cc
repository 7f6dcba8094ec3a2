#include <cublas_v2.h>

bool HasBlas() {
  cublasHandle_t handle;
  return cublasCreate(&handle) == CUBLAS_STATUS_SUCCESS && cublasDestroy(handle) == CUBLAS_STATUS_SUCCESS;
}
