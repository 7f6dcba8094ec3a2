// What the files that put cuBLASLt on hipBLASLt have in common.
//
// That is a library, where the others are renames, because hipblaslt.h is not valid C and brings <regex> into
// every file, and because hipBLASLt is often given another product than the one that was described.
#ifndef RULES_HIP_TOOLCHAIN_COMPAT_SRC_LT_H_
#define RULES_HIP_TOOLCHAIN_COMPAT_SRC_LT_H_

#include <cublasLt.h>
#include <hipblaslt/hipblaslt.h>

#include <memory>
#include <type_traits>

// The fields of these have the types of cuBLASLt's attributes.

struct rulesHipLtMatrixLayout {
  cudaDataType type;
  uint64_t rows, columns;
  int64_t ld;
  int32_t order = CUBLASLT_ORDER_COL;
  int32_t count = 1;
  int64_t stride = 0;
};

struct rulesHipLtMatmulPreference {
  uint64_t workspace = 0;
  // These rule out algorithms that need more alignment than the data has. hipBLASLt has no such condition.
  uint32_t alignments[4] = {256, 256, 256, 256};
};

struct rulesHipLtMatrixTransformDesc {
  cudaDataType scale;
  int32_t pointer_mode = CUBLASLT_POINTER_MODE_HOST;
  cublasOperation_t op_a = CUBLAS_OP_N, op_b = CUBLAS_OP_N;
};

struct rulesHipLtMatmulDesc {
  // The bias and the auxiliary matrix have the type of D unless they are given one.
  static constexpr int32_t kTypeOfD = -1;

  cublasComputeType_t compute;
  cudaDataType scale;
  int32_t pointer_mode = CUBLASLT_POINTER_MODE_HOST;
  cublasOperation_t op_a = CUBLAS_OP_N, op_b = CUBLAS_OP_N;
  uint32_t epilogue = CUBLASLT_EPILOGUE_DEFAULT;
  void *bias = nullptr, *aux = nullptr;
  int32_t bias_type = kTypeOfD, aux_type = kTypeOfD;
  int64_t aux_ld = 0, aux_stride = 0;
  void *a_scale = nullptr, *b_scale = nullptr, *c_scale = nullptr, *d_scale = nullptr;
  void *aux_scale = nullptr, *d_amax = nullptr;
  // These only trade speed, and allow the result that hipBLASLt gives.
  int32_t multiprocessors = 0;
  int8_t fast_accumulation = 0;
};

namespace rules_hip {
namespace lt {

using Layout = rulesHipLtMatrixLayout;
using Description = rulesHipLtMatmulDesc;

inline cublasStatus_t cuda_status(hipblasStatus_t status) { return rulesHipAs_cublasStatus_t(status); }

#define RULES_HIP_TRY(...)                            \
  do {                                                \
    const cublasStatus_t tried = (__VA_ARGS__);       \
    if (tried != CUBLAS_STATUS_SUCCESS) return tried; \
  } while (false)

// Null where there is none, which hipBLASLt then reports.
hipblasLtHandle_t hip_handle(cublasLtHandle_t handle);

// One of hipBLASLt's descriptors, for the length of a call.
template <typename Handle>
using Owned = std::unique_ptr<typename std::remove_pointer<Handle>::type, hipblasStatus_t (*)(Handle)>;

// These give null for what hipBLASLt refuses.
Owned<hipblasLtMatrixLayout_t> to_hip(const Layout& layout);
Owned<hipblasLtMatmulDesc_t> to_hip(const Description& description);
Owned<hipblasLtMatmulPreference_t> to_hip(const rulesHipLtMatmulPreference& preference);
Owned<hipblasLtMatrixTransformDesc_t> to_hip(const rulesHipLtMatrixTransformDesc& transform);

struct Matrix {
  Layout layout;
  const void* data;
};

// d = epilogue(alpha * a * b + beta * c)
struct Product {
  Description description;
  Matrix a, b, c, d;
};

// What is left of a product's epilogue for hipBLASLt if the host does the rest, or the same epilogue if it
// cannot.
uint32_t epilogue_before_host(const Product& product);

// Waits for the stream, and does that rest.
cublasStatus_t finish_on_host(const Product& product, hipStream_t stream);

}  // namespace lt
}  // namespace rules_hip

#endif  // RULES_HIP_TOOLCHAIN_COMPAT_SRC_LT_H_
