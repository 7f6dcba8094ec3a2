// cuFFT, cuRAND, cuSPARSE and cuSOLVER. The CPU device has none of these.
#include <cufftXt.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>

#include <cstring>
#include <numeric>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

// Compiles only if the handles are of different types.
struct Destroy {
  void operator()(cublasHandle_t handle) const { OK(cublasDestroy(handle)); }
  void operator()(cusolverDnHandle_t handle) const { OK(cusolverDnDestroy(handle)); }
  void operator()(cusparseHandle_t handle) const { OK(cusparseDestroy(handle)); }
};

void fourier_transform() {
  Array<float> signal{1, 0, 2, 0, 3, 0, 4, 0};
  auto* data = reinterpret_cast<cufftComplex*>(signal.data());
  cufftHandle plan;
  OK(cufftPlan1d(&plan, 4, CUFFT_C2C, 1));
  OK(cufftExecC2C(plan, data, data, CUFFT_FORWARD));
  EXPECT(near(signal.read(), {10, 0, -2, 2, -2, 0, -2, -2}));
  OK(cufftXtExec(plan, data, data, CUFFT_INVERSE));
  EXPECT(near(signal.read(), {4, 0, 8, 0, 12, 0, 16, 0}));
  OK(cufftDestroy(plan));

  int version = 0, major = -1;
  OK(cufftGetVersion(&version));
  OK(cufftGetProperty(MAJOR_VERSION, &major));
  EXPECT(version > 0 && major > 0);
}

void random_numbers() {
  Array<float> numbers(10000);
  curandGenerator_t generator;
  OK(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT));
  OK(curandSetPseudoRandomGeneratorSeed(generator, 7));
  OK(curandGenerateUniform(generator, numbers, 10000));
  const std::vector<float> drawn = numbers.read();
  EXPECT(std::fabs(std::accumulate(drawn.begin(), drawn.end(), 0.0) / 10000 - 0.5) < 0.02);
  OK(curandDestroyGenerator(generator));
}

// [1 0 2; 0 3 0] times [1 2 3].
void sparse_product() {
  Array<int> rows{0, 2, 3}, columns{0, 2, 1};
  Array<float> values{1, 2, 3}, x{1, 2, 3}, y(2);
  cusparseHandle_t handle;
  cusparseSpMatDescr_t matrix;
  cusparseDnVecDescr_t in, out;
  OK(cusparseCreate(&handle));
  OK(cusparseCreateCsr(&matrix, 2, 3, 3, rows, columns, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                       CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
  // hipSPARSE hides this function if it sees CUDART_VERSION.
  cusparseSpMatDescr_t by_coordinates;
  OK(cusparseCreateCoo(&by_coordinates, 3, 4, 3, columns, columns, values, CUSPARSE_INDEX_32I,
                       CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
  OK(cusparseCooSetPointers(by_coordinates, columns, rows, values));
  OK(cusparseDestroySpMat(by_coordinates));

  OK(cusparseCreateDnVec(&in, 3, x, CUDA_R_32F));
  OK(cusparseCreateDnVec(&out, 2, y, CUDA_R_32F));
  const float one = 1, zero = 0;
  size_t size = 0;
  OK(cusparseSpMV_bufferSize(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, in, &zero, out,
                             CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, &size));
  Array<char> scratch(size + 1);
  OK(cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix, in, &zero, out, CUDA_R_32F,
                  CUSPARSE_SPMV_ALG_DEFAULT, scratch));
  EXPECT(near(y.read(), {7, 6}));
  EXPECT(std::strcmp(cusparseGetErrorName(CUSPARSE_STATUS_ZERO_PIVOT), "CUSPARSE_STATUS_ZERO_PIVOT") == 0);
  OK(cusparseDestroyDnVec(in));
  OK(cusparseDestroyDnVec(out));
  OK(cusparseDestroySpMat(matrix));
  Destroy()(handle);
}

// [2 1; 1 2] has the eigenvalues 1 and 3, and takes [1 2] to [4 5].
void dense_solvers() {
  Array<float> factors{2, 1, 1, 2}, symmetric{2, 1, 1, 2}, right{4, 5}, eigenvalues(2);
  Array<int> pivots(2), info(1);
  cusolverDnHandle_t handle;
  int size = 0;
  OK(cusolverDnCreate(&handle));
  OK(cusolverDnSgetrf_bufferSize(handle, 2, 2, factors, 2, &size));
  Array<float> lu_scratch(size + 1);
  OK(cusolverDnSgetrf(handle, 2, 2, factors, 2, lu_scratch, pivots, info));
  OK(cusolverDnSgetrs(handle, CUBLAS_OP_N, 2, 1, factors, 2, pivots, right, 2, info));
  EXPECT(near(right.read(), {1, 2}));

  syevjInfo_t jacobi;
  OK(cusolverDnCreateSyevjInfo(&jacobi));
  OK(cusolverDnSsyevj_bufferSize(handle, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, 2, symmetric, 2,
                                 eigenvalues, &size, jacobi));
  Array<float> scratch(size + 1);
  OK(cusolverDnSsyevj(handle, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, 2, symmetric, 2, eigenvalues,
                      scratch, size, info, jacobi));
  EXPECT(near(eigenvalues.read(), {1, 3}) && info.read() == Ints{0});
  OK(cusolverDnDestroySyevjInfo(jacobi));
  Destroy()(handle);
}

int main() {
  fourier_transform();
  random_numbers();
  sparse_product();
  dense_solvers();
  return finish();
}
