// Calls that the CPU device must not let pass. The program checks no result.
#include <cusparse.h>

#include <string>

#include "tests/conformance/array.h"

int main() {
  const std::string mistake = std::getenv("MISTAKE");
  const Array<int> offsets{0, 1}, columns{mistake == "index" ? 1 : 0};
  const Array<float> values{1};
  const float one = 1;
  cusparseHandle_t handle;
  cusparseSpMatDescr_t a;
  cusparseDnVecDescr_t x;
  cusparseSpGEMMDescr_t product;
  cusparseCreate(&handle);
  cusparseCreateCsr(&a, 1, 1, mistake == "size" ? 2 : 1, offsets, columns, values, CUSPARSE_INDEX_32I,
                    CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  cusparseCreateDnVec(&x, 1, values, CUDA_R_32F);
  cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a, x, &one, x, CUDA_R_32F,
               CUSPARSE_SPMV_ALG_DEFAULT, nullptr);
  if (mistake == "missing") cusparseSpGEMM_createDescr(&product);
}
