// Each case makes a mistake, and the build file says how the program must fail.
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
