// cuBLAS. Matrices are column-major: A is [1 3; 2 4] and B is [5 7; 6 8].
#include <cublas_v2.h>

#include <cstring>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

#ifndef CUBLAS_API_H_
#error "projects test this include guard"
#endif

const std::vector<float> kA = {1, 2, 3, 4}, kB = {5, 6, 7, 8};
const std::vector<double> kProduct = {23, 34, 31, 46};
const float kOne = 1, kZero = 0;

void vectors(cublasHandle_t handle) {
  Array<float> x(kA), y(kB);
  float dot = 0;
  const float two = 2;
  OK(cublasSdot(handle, 4, x, 1, y, 1, &dot));
  OK(cublasSaxpy(handle, 4, &two, x, 1, y, 1));
  EXPECT(dot == 70 && near(y.read(), {7, 10, 13, 16}));
}

void products(cublasHandle_t handle) {
  Array<float> a(kA), b(kB), plain(4), tf32(4), old_style(4), strided(8);
  // Small integers are exact in TF32, which these two allow.
  OK(cublasSetMathMode(handle, CUBLAS_TF32_TENSOR_OP_MATH));
  OK(cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &kOne, a, CUDA_R_32F, 2, b, CUDA_R_32F, 2,
                  &kZero, tf32, CUDA_R_32F, 2, CUBLAS_COMPUTE_32F_FAST_TF32, CUBLAS_GEMM_DEFAULT_TENSOR_OP));
  cublasMath_t mode;
  EXPECT(cublasGetMathMode(handle, &mode) == CUBLAS_STATUS_SUCCESS && mode == CUBLAS_TF32_TENSOR_OP_MATH);
  OK(cublasSetMathMode(handle, CUBLAS_DEFAULT_MATH));
  EXPECT(cublasGetMathMode(handle, &mode) == CUBLAS_STATUS_SUCCESS && mode == CUBLAS_DEFAULT_MATH);
  OK(cublasSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 2, 2, &kOne, a, 2, b, 2, &kZero, plain, 2));
  OK(cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &kOne, a, CUDA_R_32F, 2, b, CUDA_R_32F, 2,
                  &kZero, old_style, CUDA_R_32F, 2, CUDA_R_32F, CUBLAS_GEMM_DEFAULT));
  OK(cublasGemmStridedBatchedEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &kOne, a, CUDA_R_32F, 2, 0, b,
                                CUDA_R_32F, 2, 0, &kZero, strided, CUDA_R_32F, 2, 4, 2, CUBLAS_COMPUTE_32F,
                                CUBLAS_GEMM_DEFAULT));
  EXPECT(near(plain.read(), {17, 39, 23, 53}));
  EXPECT(near(tf32.read(), kProduct) && near(old_style.read(), kProduct));
  EXPECT(near(strided.read(), {23, 34, 31, 46, 23, 34, 31, 46}));
}

void half_products(cublasHandle_t handle) {
  const auto halves = [](const std::vector<float>& values) {
    return std::vector<__half>(values.begin(), values.end());
  };
  Array<__half> a(halves(kA)), b(halves(kB)), c(4);
  Array<float> mixed(4);
  const __half one = 1.0f, zero = 0.0f;
  OK(cublasHgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, a, 2, b, 2, &zero, c, 2));
  OK(cublasSgemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &kOne, a, CUDA_R_16F, 2, b, CUDA_R_16F, 2,
                   &kZero, mixed, CUDA_R_32F, 2));
  EXPECT(near(c.read(), kProduct) && near(mixed.read(), kProduct));
}

void batched_lu(cublasHandle_t handle) {
  // A, and a singular matrix.
  Array<float> matrices{1, 2, 3, 4, 1, 2, 2, 4}, right{7, 10}, inverse(4);
  Array<float*> each{matrices.data(), matrices.data() + 4}, rights{right.data()}, inverses{inverse.data()};
  Array<int> pivots(4), infos(2);
  OK(cublasSgetrfBatched(handle, 2, each, 2, pivots, infos, 2));
  EXPECT(infos.read() == Ints{0, 2} && pivots.read()[0] == 2);

  const float* const* factors = each.data();
  const int* order = pivots;
  int info = -1;
  OK(cublasSgetrsBatched(handle, CUBLAS_OP_N, 2, 1, factors, 2, order, rights, 2, &info, 1));
  OK(cublasSgetriBatched(handle, 2, factors, 2, order, inverses, 2, infos, 1));
  EXPECT(info == 0 && near(right.read(), {1, 2}) && near(inverse.read(), {-2, 1, 1.5, -0.5}));
}

int main() {
  cublasHandle_t handle;
  OK(cublasCreate(&handle));
  int version = 0;
  OK(cublasGetVersion(handle, &version));
  EXPECT(version / 10000 == CUBLAS_VER_MAJOR);
  EXPECT(std::strcmp(cublasGetStatusName(CUBLAS_STATUS_INVALID_VALUE), "CUBLAS_STATUS_INVALID_VALUE") == 0);
  vectors(handle);
  products(handle);
  half_products(handle);
  batched_lu(handle);
  OK(cublasDestroy(handle));
  return finish();
}
