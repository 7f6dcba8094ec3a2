// cuBLASLt's descriptors, which are plain records here, and hipBLASLt's for them.
#include <rules_hip/sdk_features.h>

#include <cstring>

#include "toolchain/compat/src/lt.h"

namespace rules_hip {
namespace lt {
namespace {

// But for operations, the values of attributes go to hipBLASLt as they are.
#define RULES_HIP_SAME(name) static_assert(int{CUBLASLT_##name} == int{HIPBLASLT_##name}, #name)
RULES_HIP_SAME(EPILOGUE_DEFAULT);
RULES_HIP_SAME(EPILOGUE_RELU);
RULES_HIP_SAME(EPILOGUE_BIAS);
RULES_HIP_SAME(EPILOGUE_RELU_BIAS);
RULES_HIP_SAME(EPILOGUE_GELU);
RULES_HIP_SAME(EPILOGUE_GELU_BIAS);
RULES_HIP_SAME(EPILOGUE_GELU_AUX);
RULES_HIP_SAME(EPILOGUE_GELU_AUX_BIAS);
RULES_HIP_SAME(EPILOGUE_DGELU);
RULES_HIP_SAME(EPILOGUE_DGELU_BGRAD);
RULES_HIP_SAME(EPILOGUE_BGRADA);
RULES_HIP_SAME(EPILOGUE_BGRADB);
RULES_HIP_SAME(ORDER_COL);
RULES_HIP_SAME(ORDER_ROW);
RULES_HIP_SAME(POINTER_MODE_HOST);
RULES_HIP_SAME(POINTER_MODE_DEVICE);
RULES_HIP_SAME(POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST);

// The attributes that both libraries have, and the fields that hold them.
#define RULES_HIP_LAYOUT_ATTRIBUTES(X) \
  X(MATRIX_LAYOUT_ORDER, order)        \
  X(MATRIX_LAYOUT_BATCH_COUNT, count)  \
  X(MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, stride)
#define RULES_HIP_MATMUL_ATTRIBUTES(X)                 \
  X(MATMUL_DESC_POINTER_MODE, pointer_mode)            \
  X(MATMUL_DESC_TRANSA, op_a)                          \
  X(MATMUL_DESC_TRANSB, op_b)                          \
  X(MATMUL_DESC_EPILOGUE, epilogue)                    \
  X(MATMUL_DESC_BIAS_POINTER, bias)                    \
  X(MATMUL_DESC_BIAS_DATA_TYPE, bias_type)             \
  X(MATMUL_DESC_EPILOGUE_AUX_POINTER, aux)             \
  X(MATMUL_DESC_EPILOGUE_AUX_LD, aux_ld)               \
  X(MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE, aux_stride) \
  X(MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER, aux_scale) \
  X(MATMUL_DESC_A_SCALE_POINTER, a_scale)              \
  X(MATMUL_DESC_B_SCALE_POINTER, b_scale)              \
  X(MATMUL_DESC_C_SCALE_POINTER, c_scale)              \
  X(MATMUL_DESC_D_SCALE_POINTER, d_scale)              \
  X(MATMUL_DESC_AMAX_D_POINTER, d_amax)
#define RULES_HIP_PREFERENCE_ATTRIBUTES(X) X(MATMUL_PREF_MAX_WORKSPACE_BYTES, workspace)
#define RULES_HIP_TRANSFORM_ATTRIBUTES(X)             \
  X(MATRIX_TRANSFORM_DESC_POINTER_MODE, pointer_mode) \
  X(MATRIX_TRANSFORM_DESC_TRANSA, op_a)               \
  X(MATRIX_TRANSFORM_DESC_TRANSB, op_b)

struct Field {
  void* at;
  size_t size;
};

#define RULES_HIP_FIELD(name, field) \
  if (attribute == CUBLASLT_##name) return {&record.field, sizeof record.field};

Field find(Layout& record, cublasLtMatrixLayoutAttribute_t attribute) {
  RULES_HIP_LAYOUT_ATTRIBUTES(RULES_HIP_FIELD)
  RULES_HIP_FIELD(MATRIX_LAYOUT_TYPE, type)
  RULES_HIP_FIELD(MATRIX_LAYOUT_ROWS, rows)
  RULES_HIP_FIELD(MATRIX_LAYOUT_COLS, columns)
  RULES_HIP_FIELD(MATRIX_LAYOUT_LD, ld)
  return {};
}

Field find(Description& record, cublasLtMatmulDescAttributes_t attribute) {
  RULES_HIP_MATMUL_ATTRIBUTES(RULES_HIP_FIELD)
  RULES_HIP_FIELD(MATMUL_DESC_COMPUTE_TYPE, compute)
  RULES_HIP_FIELD(MATMUL_DESC_SCALE_TYPE, scale)
  RULES_HIP_FIELD(MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE, aux_type)
  RULES_HIP_FIELD(MATMUL_DESC_SM_COUNT_TARGET, multiprocessors)
  RULES_HIP_FIELD(MATMUL_DESC_FAST_ACCUM, fast_accumulation)
  return {};
}

Field find(rulesHipLtMatmulPreference& record, cublasLtMatmulPreferenceAttributes_t attribute) {
  RULES_HIP_PREFERENCE_ATTRIBUTES(RULES_HIP_FIELD)
  RULES_HIP_FIELD(MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, alignments[0])
  RULES_HIP_FIELD(MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, alignments[1])
  RULES_HIP_FIELD(MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, alignments[2])
  RULES_HIP_FIELD(MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, alignments[3])
  return {};
}

Field find(rulesHipLtMatrixTransformDesc& record, cublasLtMatrixTransformDescAttributes_t attribute) {
  RULES_HIP_TRANSFORM_ATTRIBUTES(RULES_HIP_FIELD)
  RULES_HIP_FIELD(MATRIX_TRANSFORM_DESC_SCALE_TYPE, scale)
  return {};
}

template <typename Record>
cublasStatus_t create(Record** handle, const Record& record) {
  if (!handle) return CUBLAS_STATUS_INVALID_VALUE;
  *handle = new Record(record);
  return CUBLAS_STATUS_SUCCESS;
}

template <typename Record, typename Name>
cublasStatus_t set(Record* record, Name attribute, const void* value, size_t size) {
  if (!record || !value) return CUBLAS_STATUS_INVALID_VALUE;
  const Field field = find(*record, attribute);
  if (!field.at) return CUBLAS_STATUS_NOT_SUPPORTED;
  if (size < field.size) return CUBLAS_STATUS_INVALID_VALUE;
  std::memcpy(field.at, value, field.size);
  return CUBLAS_STATUS_SUCCESS;
}

// A size of zero asks for the size.
template <typename Record, typename Name>
cublasStatus_t get(Record* record, Name attribute, void* value, size_t size, size_t* written) {
  if (!record) return CUBLAS_STATUS_INVALID_VALUE;
  const Field field = find(*record, attribute);
  if (!field.at) return CUBLAS_STATUS_NOT_SUPPORTED;
  if (size == 0 ? !written : !value || size < field.size) return CUBLAS_STATUS_INVALID_VALUE;
  if (size != 0) std::memcpy(value, field.at, field.size);
  if (written) *written = field.size;
  return CUBLAS_STATUS_SUCCESS;
}

template <typename T>
T hip_value(T value) {
  return value;
}
hipblasOperation_t hip_value(cublasOperation_t operation) { return rulesHipOf_cublasOperation_t(operation); }

template <typename Handle, typename Create, typename... Arguments>
Owned<Handle> make(Create hip_create, hipblasStatus_t (*destroy)(Handle), Arguments... arguments) {
  Handle made = nullptr;
  return {hip_create(&made, arguments...) == HIPBLAS_STATUS_SUCCESS ? made : nullptr, destroy};
}

// An attribute that has its default is left alone, since some releases do not know it.
#define RULES_HIP_PASS(name, field)                                                                        \
  if (hip && record.field != std::decay<decltype(record)>::type().field) {                                 \
    const auto value = hip_value(record.field);                                                            \
    if (hip_set(hip.get(), HIPBLASLT_##name, &value, sizeof value) != HIPBLAS_STATUS_SUCCESS) hip.reset(); \
  }

}  // namespace

Owned<hipblasLtMatrixLayout_t> to_hip(const Layout& record) {
  auto hip = make(hipblasLtMatrixLayoutCreate, hipblasLtMatrixLayoutDestroy, record.type, record.rows,
                  record.columns, record.ld);
  const auto hip_set = hipblasLtMatrixLayoutSetAttribute;
  RULES_HIP_LAYOUT_ATTRIBUTES(RULES_HIP_PASS)
  return hip;
}

Owned<hipblasLtMatmulDesc_t> to_hip(const Description& record) {
  auto hip = make(hipblasLtMatmulDescCreate, hipblasLtMatmulDescDestroy,
                  rulesHipPlainComputeType(record.compute), record.scale);
  const auto hip_set = hipblasLtMatmulDescSetAttribute;
  RULES_HIP_MATMUL_ATTRIBUTES(RULES_HIP_PASS)
#if RULES_HIP_SDK_HAS_LT_AUX_DATA_TYPE
  RULES_HIP_PASS(MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE, aux_type)
#else
  if (record.aux_type != Description::kTypeOfD) hip.reset();
#endif
  return hip;
}

Owned<hipblasLtMatmulPreference_t> to_hip(const rulesHipLtMatmulPreference& record) {
  auto hip = make(hipblasLtMatmulPreferenceCreate, hipblasLtMatmulPreferenceDestroy);
  const auto hip_set = hipblasLtMatmulPreferenceSetAttribute;
  RULES_HIP_PREFERENCE_ATTRIBUTES(RULES_HIP_PASS)
  return hip;
}

Owned<hipblasLtMatrixTransformDesc_t> to_hip(const rulesHipLtMatrixTransformDesc& record) {
  auto hip = make(hipblasLtMatrixTransformDescCreate, hipblasLtMatrixTransformDescDestroy, record.scale);
  const auto hip_set = hipblasLtMatrixTransformDescSetAttribute;
  RULES_HIP_TRANSFORM_ATTRIBUTES(RULES_HIP_PASS)
  return hip;
}

}  // namespace lt
}  // namespace rules_hip

namespace lt = rules_hip::lt;

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t* layout, cudaDataType type, uint64_t rows,
                                          uint64_t columns, int64_t ld) {
  return lt::create(layout, {type, rows, columns, ld});
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t* product, cublasComputeType_t compute,
                                        cudaDataType scale) {
  return lt::create(product, {compute, scale});
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t* preference) {
  return lt::create(preference, {});
}

cublasStatus_t cublasLtMatrixTransformDescCreate(cublasLtMatrixTransformDesc_t* transform,
                                                 cudaDataType scale) {
  return lt::create(transform, {scale});
}

#define RULES_HIP_DESCRIPTOR(Kind, Name)                                                                    \
  cublasStatus_t cublasLt##Kind##Destroy(cublasLt##Kind##_t record) {                                       \
    delete record;                                                                                          \
    return CUBLAS_STATUS_SUCCESS;                                                                           \
  }                                                                                                         \
  cublasStatus_t cublasLt##Kind##SetAttribute(cublasLt##Kind##_t record, Name attribute, const void* value, \
                                              size_t size) {                                                \
    return lt::set(record, attribute, value, size);                                                         \
  }                                                                                                         \
  cublasStatus_t cublasLt##Kind##GetAttribute(cublasLt##Kind##_t record, Name attribute, void* value,       \
                                              size_t size, size_t* written) {                               \
    return lt::get(record, attribute, value, size, written);                                                \
  }
RULES_HIP_DESCRIPTOR(MatrixLayout, cublasLtMatrixLayoutAttribute_t)
RULES_HIP_DESCRIPTOR(MatmulDesc, cublasLtMatmulDescAttributes_t)
RULES_HIP_DESCRIPTOR(MatmulPreference, cublasLtMatmulPreferenceAttributes_t)
RULES_HIP_DESCRIPTOR(MatrixTransformDesc, cublasLtMatrixTransformDescAttributes_t)
