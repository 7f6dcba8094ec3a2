// Each case makes a mistake, and the build file says how the program must fail.
#include <cublasLt.h>

#include "tests/cpu/blas/reference.h"

TEST(OverrunsAMatrix) {
  Buffer<float> a(3 * 3), x(3);
  const float one = 1;
  OK(cublasSgemv(Cublas(), CUBLAS_OP_N, 3, 3, &one, a.get(), 4, x.get(), 1, &one, x.get(), 1));
}

TEST(CallsWhatIsMissing) {
  Buffer<float> a(1);
  OK(cublasStpsv(Cublas(), CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, 1, a.get(), a.get(), 1));
}

static void MultiplyWithLt(cudaDataType matrices, cudaDataType scale) {
  Buffer<float> a(2);
  cublasLtHandle_t handle = nullptr;
  cublasLtMatmulDesc_t desc = nullptr;
  cublasLtMatrixLayout_t layout = nullptr;
  const float one = 1;
  OK(cublasLtCreate(&handle));
  OK(cublasLtMatmulDescCreate(&desc, CUBLAS_COMPUTE_32F, scale));
  OK(cublasLtMatrixLayoutCreate(&layout, matrices, 1, 1, 1));
  OK(cublasLtMatmul(handle, desc, &one, a.get(), layout, a.get(), layout, &one, a.get(), layout, a.get(),
                    layout, nullptr, nullptr, 0, nullptr));
}

TEST(MultipliesComplexMatricesWithLt) { MultiplyWithLt(CUDA_C_32F, CUDA_R_32F); }

TEST(ScalesByAnUnknownTypeWithLt) { MultiplyWithLt(CUDA_R_32F, CUDA_R_8U); }

TEST(IgnoresARefusedMixture) {
  Buffer<float> a(2);
  const float one = 1;
  cublasGemmEx(Cublas(), CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &one, a.get(), CUDA_R_32F, 1, a.get(), CUDA_R_64F,
               1, &one, a.get(), CUDA_R_32F, 1, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

TEST(IgnoresABadLeadingDimension) {
  Buffer<float> a(3 * 3), x(3);
  const float one = 1;
  cublasSgemv(Cublas(), CUBLAS_OP_N, 3, 3, &one, a.get(), 2, x.get(), 1, &one, x.get(), 1);
}

TEST(CopiesOnTwoStreams) {
  Cublas blas;
  Buffer<float> x(1), y(1);
  for (int i = 0; i < 2; ++i) {
    cudaStream_t stream = nullptr;
    OK(cudaStreamCreate(&stream));
    OK(cublasSetStream(blas, stream));
    OK(cublasScopy(blas, 1, x.get(), 1, y.get(), 1));
  }
  OK(cudaDeviceSynchronize());
}
