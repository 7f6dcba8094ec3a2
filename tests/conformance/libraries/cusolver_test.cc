// cuSOLVER, which the CPU device lacks.
#include <cusolverDn.h>
#include <cusparse.h>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

#if !defined(CUBLASAPI) || !defined(CUSOLVERAPI) || !defined(CUSPARSEAPI)
#error Programs tell by these macros which headers have been included.
#endif

// Compiles only if the handles are of different types.
struct Destroy {
  void operator()(cublasHandle_t handle) const { OK(cublasDestroy(handle)); }
  void operator()(cusolverDnHandle_t handle) const { OK(cusolverDnDestroy(handle)); }
  void operator()(cusparseHandle_t handle) const { OK(cusparseDestroy(handle)); }
  void operator()(cusparseMatDescr_t matrix) const { OK(cusparseDestroyMatDescr(matrix)); }
  void operator()(cusparseSpMatDescr_t matrix) const { OK(cusparseDestroySpMat(matrix)); }
  void operator()(cusparseDnMatDescr_t matrix) const { OK(cusparseDestroyDnMat(matrix)); }
  void operator()(cusparseDnVecDescr_t vector) const { OK(cusparseDestroyDnVec(vector)); }
  void operator()(cusparseSpVecDescr_t vector) const { OK(cusparseDestroySpVec(vector)); }
  void operator()(gesvdjInfo_t info) const { OK(cusolverDnDestroyGesvdjInfo(info)); }
  void operator()(syevjInfo_t info) const { OK(cusolverDnDestroySyevjInfo(info)); }
};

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
  dense_solvers();
  return finish();
}
