#include <cublasLt.h>

#include <algorithm>
#include <cmath>

#include "tests/cpu/blas/reference.h"

namespace {

using Floats = std::vector<float>;

constexpr int kRows = 8, kColumns = 4, kDepth = 12;
constexpr float kAlpha = 0.125f;

double Gelu(double x) { return 0.5 * x * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))); }

// d = epilogue(kAlpha * transpose(a) * b + beta * d), over `count` matrices.
struct Matmul {
  explicit Matmul(int count = 1) : count(count) {
    OK(cublasLtMatmulDescCreate(&desc, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    Set(CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_T);
  }
  ~Matmul() { OK(cublasLtMatmulDescDestroy(desc)); }

  template <typename T>
  void Set(cublasLtMatmulDescAttributes_t name, T value) {
    OK(cublasLtMatmulDescSetAttribute(desc, name, &value, sizeof value));
  }

  void SetAux(const Buffer<float>& aux) {
    Set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, aux.get());
    Set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t{kRows});
  }

  cublasLtMatrixLayout_t Layout(int rows, int columns) const {
    cublasLtMatrixLayout_t layout = nullptr;
    const int64_t stride = rows * columns;
    OK(cublasLtMatrixLayoutCreate(&layout, CUDA_R_32F, rows, columns, rows));
    OK(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &count, sizeof count));
    OK(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &stride,
                                        sizeof stride));
    return layout;
  }

  Floats Run(float beta) const {
    Buffer<float> on_a(a), on_b(b), on_d(d);
    const auto of_a = Layout(kDepth, kRows), of_b = Layout(kDepth, kColumns), of_d = Layout(kRows, kColumns);
    cublasLtHandle_t handle;
    cublasLtMatmulPreference_t preference;
    cublasLtMatmulHeuristicResult_t choice;
    int found = 0;
    OK(cublasLtCreate(&handle));
    OK(cublasLtMatmulPreferenceCreate(&preference));
    OK(cublasLtMatmulAlgoGetHeuristic(handle, desc, of_a, of_b, of_d, of_d, preference, 1, &choice, &found));
    EXPECT_EQ(found, 1);
    OK(cublasLtMatmul(handle, desc, &kAlpha, on_a.get(), of_a, on_b.get(), of_b, &beta, on_d.get(), of_d,
                      on_d.get(), of_d, &choice.algo, nullptr, 0, nullptr));
    for (auto layout : {of_a, of_b, of_d}) OK(cublasLtMatrixLayoutDestroy(layout));
    OK(cublasLtMatmulPreferenceDestroy(preference));
    OK(cublasLtDestroy(handle));
    return on_d.Read();
  }

  double Product(int at) const {
    const int index = at / (kRows * kColumns);
    const View<float> left = {&a[index * kDepth * kRows], kDepth, CUBLAS_OP_T};
    const View<float> right = {&b[index * kDepth * kColumns], kDepth};
    return kAlpha * ProductAt(left, right, kDepth, at % kRows, at / kRows % kColumns);
  }

  const int32_t count;
  const Floats a = SmallIntegers<float>(count * kDepth * kRows, 1);
  const Floats b = SmallIntegers<float>(count * kDepth * kColumns, 2);
  const Floats d = SmallIntegers<float>(count * kRows * kColumns, 3);
  cublasLtMatmulDesc_t desc = nullptr;
};

const Floats kBias = SmallIntegers<float>(kRows, 4);

}  // namespace

TEST(BatchedMatmulAccumulates) {
  Matmul matmul(3);
  const Floats result = matmul.Run(1);
  for (int at = 0; at < 3 * kRows * kColumns; ++at) EXPECT_EQ(result[at], matmul.Product(at) + matmul.d[at]);
}

TEST(ReluAfterBias) {
  Matmul matmul;
  Buffer<float> bias(kBias);
  matmul.Set(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_RELU_BIAS);
  matmul.Set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias.get());
  const Floats result = matmul.Run(0);
  for (int at = 0; at < kRows * kColumns; ++at) {
    EXPECT_EQ(result[at], std::max(0.0, matmul.Product(at) + kBias[at % kRows]));
  }
}

// cuBLASLt has no algorithm for this backward pass; the slope is checked against differences of GELU itself.
TEST(GeluKeepsItsInputForTheGradient) {
  Matmul forward, backward;
  Buffer<float> bias(kBias), aux(kRows * kColumns), bias_gradient(kRows);
  forward.Set(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_GELU_AUX_BIAS);
  forward.Set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias.get());
  forward.SetAux(aux);
  backward.Set(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_DGELU_BGRAD);
  backward.Set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias_gradient.get());
  backward.SetAux(aux);
  const Floats output = forward.Run(0), input = aux.Read(), gradient = backward.Run(0);
  Floats remainder = bias_gradient.Read();
  for (int at = 0; at < kRows * kColumns; ++at) {
    const double x = forward.Product(at) + kBias[at % kRows];
    EXPECT_EQ(input[at], x);
    EXPECT_NEAR(output[at], Gelu(x), 1e-4);
    EXPECT_NEAR(gradient[at], backward.Product(at) * (Gelu(x + 1e-6) - Gelu(x - 1e-6)) / 2e-6, 1e-3);
    remainder[at % kRows] -= gradient[at];
  }
  for (float value : remainder) EXPECT_NEAR(value, 0, 1e-4);
}
