#include <cublasLt.h>
#include <cublas_v2.h>

int main() {
  cublasHandle_t blas;
  cublasLtHandle_t lt;
  return cublasCreate(&blas) != CUBLAS_STATUS_SUCCESS || cublasLtCreate(&lt) != CUBLAS_STATUS_SUCCESS;
}
