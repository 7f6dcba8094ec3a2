// cuBLASLt. Matrices are column-major: A is [1 3; 2 4] and B is [5 7; 6 8].
#include <cublasLt.h>
#include <cublas_v2.h>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

template <typename T>
cublasStatus_t set(cublasLtMatmulDesc_t product, cublasLtMatmulDescAttributes_t attribute, T value) {
  return cublasLtMatmulDescSetAttribute(product, attribute, &value, sizeof value);
}

// relu(A^T B + bias).
void fused_product(cublasLtHandle_t handle) {
  Array<float> a{1, 2, 3, 4}, b{5, 6, 7, 8}, bias{-20, 1}, d(4);
  const float one = 1, zero = 0;
  cublasLtMatmulDesc_t product;
  OK(cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  OK(set(product, CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_T));
  OK(set(product, CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_RELU_BIAS));
  OK(set(product, CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias.data()));
  OK(set(product, CUBLASLT_MATMUL_DESC_SCALE_TYPE, CUDA_R_32F));

  cudaDataType scale = CUDA_R_8I;
  cublasOperation_t op = CUBLAS_OP_N;
  size_t written = 0;
  OK(cublasLtMatmulDescGetAttribute(product, CUBLASLT_MATMUL_DESC_SCALE_TYPE, &scale, sizeof scale,
                                    &written));
  OK(cublasLtMatmulDescGetAttribute(product, CUBLASLT_MATMUL_DESC_TRANSA, &op, sizeof op, nullptr));
  EXPECT(scale == CUDA_R_32F && written == sizeof scale && op == CUBLAS_OP_T);

  cublasLtMatrixLayout_t square;
  uint64_t rows = 0;
  OK(cublasLtMatrixLayoutCreate(&square, CUDA_R_32F, 2, 2, 2));
  OK(cublasLtMatrixLayoutGetAttribute(square, CUBLASLT_MATRIX_LAYOUT_ROWS, &rows, sizeof rows, &written));
  EXPECT(rows == 2);

  cublasLtMatmulPreference_t preference;
  const size_t workspace_size = 1 << 20;
  const uint32_t alignment = sizeof(float);
  Array<char> workspace(workspace_size);
  OK(cublasLtMatmulPreferenceCreate(&preference));
  OK(cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES,
                                          &workspace_size, sizeof workspace_size));
  OK(cublasLtMatmulPreferenceSetAttribute(preference, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, &alignment,
                                          sizeof alignment));

  cublasLtMatmulHeuristicResult_t result = {};
  int found = 0;
  OK(cublasLtMatmulAlgoGetHeuristic(handle, product, square, square, square, square, preference, 1, &result,
                                    &found));
  EXPECT(found == 1 && result.state == CUBLAS_STATUS_SUCCESS);
  OK(cublasLtMatmul(handle, product, &one, a, square, b, square, &zero, d, square, d, square, &result.algo,
                    workspace, workspace_size, 0));
  EXPECT(near(d.read(), {0, 40, 3, 54}));

  OK(cublasLtMatmulPreferenceDestroy(preference));
  OK(cublasLtMatrixLayoutDestroy(square));
  OK(cublasLtMatmulDescDestroy(product));
}

int main() {
  cublasLtHandle_t light;
  OK(cublasLtCreate(&light));
  fused_product(light);
  OK(cublasLtDestroy(light));

  // cuBLAS documents this cast.
  cublasHandle_t handle;
  OK(cublasCreate(&handle));
  fused_product(reinterpret_cast<cublasLtHandle_t>(handle));
  OK(cublasDestroy(handle));
  return finish();
}
