#include <cmath>
#include <cstdint>

#include "tests/cpu/blas/reference.h"

using Floats = std::vector<float>;

namespace {

// Runs gemm(op_a, op_b, m, n, k, a, lda, b, ldb, c, ldc) for c = 2 a b - c, in each orientation.
template <typename T, typename Gemm>
void CheckGemm(int m, int n, int k, const Gemm& gemm) {
  for (cublasOperation_t op_a : {CUBLAS_OP_N, CUBLAS_OP_T}) {
    for (cublasOperation_t op_b : {CUBLAS_OP_N, CUBLAS_OP_T}) {
      const int lda = (op_a == CUBLAS_OP_N ? m : k) + 1, ldb = (op_b == CUBLAS_OP_N ? k : n) + 2, ldc = m + 3;
      const auto a = SmallIntegers<T>(lda * (m + k), 1), b = SmallIntegers<T>(ldb * (n + k), 2);
      const auto c = SmallIntegers<T>(ldc * n, 3);
      Buffer<T> on_a(a), on_b(b), on_c(c);
      OK(gemm(op_a, op_b, m, n, k, on_a.get(), lda, on_b.get(), ldb, on_c.get(), ldc));
      const std::vector<T> result = on_c.Read();
      for (int at = 0; at < ldc * n; ++at) {
        const int i = at % ldc, j = at / ldc;
        const double product =
            i < m ? ProductAt<T>({a.data(), lda, op_a}, {b.data(), ldb, op_b}, k, i, j) : 0;
        EXPECT_EQ(result[at], i < m ? 2 * product - c[at] : c[at]);
      }
    }
  }
}

template <typename T, typename Function>
void CheckShapes(Function function) {
  Cublas blas;
  const T alpha = 2, beta = -1;
  const auto gemm = [&](auto op_a, auto op_b, int m, int n, int k, T* a, int lda, T* b, int ldb, T* c,
                        int ldc) {
    return function(blas, op_a, op_b, m, n, k, &alpha, a, lda, b, ldb, &beta, c, ldc);
  };
  CheckGemm<T>(1, 1, 1, gemm);
  CheckGemm<T>(17, 7, 5, gemm);
  CheckGemm<T>(4, 3, 0, gemm);
  CheckGemm<T>(197, 194, 259, gemm);  // More than one tile each way, on more than one thread.
}

// The 16-bit result of a[0] * b[0] + a[1] * b[1], summed in float. All are bit patterns.
uint16_t Dot16(cudaDataType type, std::vector<uint16_t> a, std::vector<uint16_t> b) {
  Cublas blas;
  Buffer<uint16_t> on_a(a), on_b(b), out(1);
  const float one = 1, zero = 0;
  OK(cublasGemmEx(blas, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 2, &one, on_a.get(), type, 1, on_b.get(), type, 2,
                  &zero, out.get(), type, 1, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  return out.Read()[0];
}

}  // namespace

TEST(Sgemm) {
  CheckShapes<float>([](auto&&... arguments) { return cublasSgemm(arguments...); });
}

TEST(Dgemm) {
  CheckShapes<double>([](auto&&... arguments) { return cublasDgemm(arguments...); });
}

TEST(ZgemmConjugates) {
  using Z = cuDoubleComplex;
  Cublas blas;
  Buffer<Z> a(std::vector<Z>{make_cuDoubleComplex(1, 2), make_cuDoubleComplex(3, 4)}), c(1);
  const Z i = make_cuDoubleComplex(0, 1), zero = make_cuDoubleComplex(0, 0);
  OK(cublasZgemm(blas, CUBLAS_OP_C, CUBLAS_OP_N, 1, 1, 2, &i, a.get(), 2, a.get(), 2, &zero, c.get(), 1));
  EXPECT(c.Read()[0].x == 0 && c.Read()[0].y == 30);
}

TEST(WhatZeroMultipliesIsNotRead) {
  Cublas blas;
  Buffer<float> nan(Floats{NAN}), three(Floats{3}), c(Floats{NAN});
  const float zero = 0, two = 2;
  OK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &two, three.get(), 1, three.get(), 1, &zero,
                 c.get(), 1));
  OK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 1, &zero, nan.get(), 1, nan.get(), 1, &two, c.get(),
                 1));
  EXPECT_EQ(c.Read()[0], 36);
  EXPECT_EQ(
      cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, 2, 1, 1, &two, c.get(), 1, c.get(), 1, &two, c.get(), 2),
      CUBLAS_STATUS_INVALID_VALUE);
}

TEST(SixteenBitResultsRoundToNearestEven) {
  constexpr uint16_t kOne = 0x3c00, kHalfStep = 0x1000, kLargest = 0x7bff, kOneHalf = 0x3800;
  EXPECT_EQ(Dot16(CUDA_R_16F, {kOne, kHalfStep}, {kOne, kOne}), kOne);
  EXPECT_EQ(Dot16(CUDA_R_16F, {kOne + 1, kHalfStep}, {kOne, kOne}), kOne + 2);
  EXPECT_EQ(Dot16(CUDA_R_16F, {0x8003, 0}, {kOneHalf, 0}), 0x8002);
  EXPECT_EQ(Dot16(CUDA_R_16F, {kLargest, kLargest}, {kOne, kOne}), 0x7c00);
  constexpr uint16_t kBfOne = 0x3f80, kBfHalfStep = 0x3b80;
  EXPECT_EQ(Dot16(CUDA_R_16BF, {kBfOne, kBfHalfStep}, {kBfOne, kBfOne}), kBfOne);
  EXPECT_EQ(Dot16(CUDA_R_16BF, {0x3fff, kBfHalfStep}, {kBfOne, kBfOne}), 0x4000);
}

TEST(IntegerGemm) {
  Cublas blas;
  Buffer<int8_t> a(std::vector<int8_t>(4 * 2048, -127));
  Buffer<int32_t> c(std::vector<int32_t>(16, 1));
  const int32_t one = 1;
  OK(cublasGemmEx(blas, CUBLAS_OP_T, CUBLAS_OP_N, 4, 4, 2048, &one, a.get(), CUDA_R_8I, 2048, a.get(),
                  CUDA_R_8I, 2048, &one, c.get(), CUDA_R_32I, 4, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT));
  EXPECT_EQ(c.Read()[15], 127 * 127 * 2048 + 1);
}

TEST(BatchesByStrideAndByPointer) {
  Cublas blas;
  Buffer<float> a(Floats{1, 2, 3, 4}), b(Floats{10, 100}), c(4);
  const float one = 1, zero = 0;
  OK(cublasSgemmStridedBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 2, &one, a.get(), 1, 2, b.get(), 2, 0,
                               &zero, c.get(), 1, 3, 2));
  EXPECT((c.Read() == Floats{210, 0, 0, 430}));
  Buffer<float*> pointers(
      std::vector<float*>{a.get() + 2, a.get(), b.get(), a.get(), c.get() + 1, c.get() + 2});
  OK(cublasSgemmBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, 1, 1, 2, &one, pointers.get(), 1, pointers.get() + 2,
                        2, &zero, pointers.get() + 4, 1, 2));
  EXPECT((c.Read() == Floats{210, 430, 5, 430}));
}

TEST(GemvGerAndGeam) {
  Cublas blas;
  Buffer<float> a(Floats{1, 2, 3, 4, 5, 6}), x(Floats{1, 10, 100}), y(Floats{1, 1, 1}), transposed(6);
  const float one = 1, zero = 0;
  OK(cublasSgemv(blas, CUBLAS_OP_N, 2, 3, &one, a.get(), 2, x.get(), 1, &one, y.get(), 2));
  EXPECT((y.Read() == Floats{532, 1, 643}));
  OK(cublasSgemv(blas, CUBLAS_OP_T, 2, 3, &one, a.get(), 2, x.get(), -1, &zero, y.get(), 1));
  EXPECT((y.Read() == Floats{12, 34, 56}));
  OK(cublasSger(blas, 2, 3, &one, x.get(), 1, x.get(), 1, a.get(), 2));
  EXPECT((a.Read() == Floats{2, 12, 13, 104, 105, 1006}));
  OK(cublasSgeam(blas, CUBLAS_OP_T, CUBLAS_OP_T, 3, 2, &one, a.get(), 2, &one, a.get(), 2, transposed.get(),
                 3));
  EXPECT((transposed.Read() == Floats{4, 26, 210, 24, 208, 2012}));
}
