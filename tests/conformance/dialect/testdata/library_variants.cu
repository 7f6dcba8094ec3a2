// CUDA's numbers in enumerators, and the cuBLAS without handles.
#include <cublas.h>
#include <cuda.h>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

static_assert(CUBLAS_OP_C == 2 && CUBLAS_SIDE_RIGHT == 1 && CUBLAS_COMPUTE_32F == 68 && CUBLAS_GEMM_DEFAULT == -1, "");
static_assert(cudaDevAttrWarpSize == 10 && CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK == 1, "");
static_assert(cudaErrorInvalidPc == 718 && cudaBoundaryModeTrap == 2, "");

void numbers_reach_the_library() {
  int lanes = 0;
  OK(cudaDeviceGetAttribute(&lanes, static_cast<cudaDeviceAttr>(10), 0));
  EXPECT(lanes == 32);

  cublasHandle_t handle;
  OK(cublasCreate_v2(&handle));
  Array<float> a{1, 2, 3, 4}, x{1, 0}, y(2);
  const float one = 1, zero = 0;
  const auto gemv = &cublasSgemv_v2;
  OK(gemv(handle, static_cast<cublasOperation_t>(true), 2, 2, &one, a, 2, x, 1, &zero, y, 1));
  EXPECT(near(y.read(), {1, 3}));
  EXPECT(gemv(handle, CUBLAS_OP_N, 2, 2, &one, a, 1, x, 1, &zero, y, 1) == 7);
  OK(cublasDestroy_v2(handle));
}

void without_handles() {
  OK(cublasInit());
  Array<double> a{1, 2, 3, 4}, b{5, 6, 7, 8}, c(4);
  cublasDgemm('n', 'T', 2, 2, 2, 2, a, 2, b, 2, 0, c, 2);
  EXPECT(near(c.read(), {52, 76, 60, 88}) && cublasIdamax(4, c, 1) == 4 && cublasDasum(4, a, 1) == 10);
  cublasDtrsm('L', 'l', 'N', 'U', 2, 2, 1, a, 2, b, 2);
  EXPECT(near(b.read(), {5, -4, 7, -6}) && cublasGetError() == CUBLAS_STATUS_SUCCESS);
  cublasDgemm('?', 'N', 2, 2, 2, 1, a, 2, b, 2, 0, c, 2);
  EXPECT(cublasGetError() == CUBLAS_STATUS_INVALID_VALUE && cublasGetError() == CUBLAS_STATUS_SUCCESS);
  OK(cublasShutdown());
}

int main() {
  numbers_reach_the_library();
  without_handles();
  return finish();
}
