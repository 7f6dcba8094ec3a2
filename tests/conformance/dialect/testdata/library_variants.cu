// CUDA's numbers in enumerators, casts between 16-bit floats, and the cuBLAS without handles.
#include <cublas.h>
#include <cuda.h>
#include <cuda_bf16.h>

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

template <typename To, typename From>
__device__ To convert(const From* from) {
  return static_cast<To>(*from);
}

__global__ void between_narrow_floats() {
  const struct { __half half[1]; __nv_bfloat16 brain; } in = {{1.5f}, -2.5f};
  const double exact = 1 + 0x1p-40;
  const __half declared(in.brain);
  const __nv_bfloat16 constructed(in.half[0]);
  EXPECT(float(declared) == -2.5f && float(constructed) == 1.5f && convert<double>(&exact) == exact);
  EXPECT(float(convert<__half>(&in.brain)) == -2.5f && float(convert<__nv_bfloat16>(in.half)) == 1.5f);
  const float cast = (__half)in.brain, cast_back = (__nv_bfloat16)in.half[0], called = __nv_bfloat16(*in.half);
  EXPECT(cast == -2.5f && cast_back == 1.5f && called == 1.5f);
}

int main() {
  RUN(between_narrow_floats, 1, 1);
  numbers_reach_the_library();
  without_handles();
  return finish();
}
