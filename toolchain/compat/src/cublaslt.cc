// cuBLASLt on hipBLASLt. This is a library, where the others are renames, because hipblaslt.h is not valid C
// and brings <regex> into every file, and because a product's descriptor must remember more than HIP's does.
#include <cublasLt.h>
#include <hipblaslt/hipblaslt.h>
#include <rules_hip/sdk_features.h>

#include <cstring>
#include <map>
#include <mutex>
#include <set>
#include <vector>

struct rulesHipLtMatmulDesc {
  hipblasLtMatmulDesc_t hip;
  // hipBLASLt fixes these two at creation and has no attribute for them.
  int32_t compute;
  int32_t scale;
};

namespace {

cublasStatus_t cuda_status(hipblasStatus_t status) { return rulesHipAs_cublasStatus_t(status); }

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
static_assert(sizeof(cublasLtMatmulAlgo_t) >= sizeof(hipblasLtMatmulAlgo_t), "an algorithm must fit");

template <typename Hip>
struct Attribute {
  bool exists;
  Hip value;
};

#define RULES_HIP_TWIN(name) \
  case CUBLASLT_##name:      \
    return { true, HIPBLASLT_##name }

Attribute<hipblasLtMatrixLayoutAttribute_t> twin(cublasLtMatrixLayoutAttribute_t attribute) {
  switch (attribute) {
    RULES_HIP_TWIN(MATRIX_LAYOUT_TYPE);
    RULES_HIP_TWIN(MATRIX_LAYOUT_ORDER);
    RULES_HIP_TWIN(MATRIX_LAYOUT_ROWS);
    RULES_HIP_TWIN(MATRIX_LAYOUT_COLS);
    RULES_HIP_TWIN(MATRIX_LAYOUT_LD);
    RULES_HIP_TWIN(MATRIX_LAYOUT_BATCH_COUNT);
    RULES_HIP_TWIN(MATRIX_LAYOUT_STRIDED_BATCH_OFFSET);
    default:
      return {};
  }
}

Attribute<hipblasLtMatmulDescAttributes_t> twin(cublasLtMatmulDescAttributes_t attribute) {
  switch (attribute) {
    RULES_HIP_TWIN(MATMUL_DESC_POINTER_MODE);
    RULES_HIP_TWIN(MATMUL_DESC_TRANSA);
    RULES_HIP_TWIN(MATMUL_DESC_TRANSB);
    RULES_HIP_TWIN(MATMUL_DESC_EPILOGUE);
    RULES_HIP_TWIN(MATMUL_DESC_BIAS_POINTER);
    RULES_HIP_TWIN(MATMUL_DESC_BIAS_DATA_TYPE);
    RULES_HIP_TWIN(MATMUL_DESC_EPILOGUE_AUX_POINTER);
    RULES_HIP_TWIN(MATMUL_DESC_EPILOGUE_AUX_LD);
    RULES_HIP_TWIN(MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE);
    RULES_HIP_TWIN(MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER);
    RULES_HIP_TWIN(MATMUL_DESC_A_SCALE_POINTER);
    RULES_HIP_TWIN(MATMUL_DESC_B_SCALE_POINTER);
    RULES_HIP_TWIN(MATMUL_DESC_C_SCALE_POINTER);
    RULES_HIP_TWIN(MATMUL_DESC_D_SCALE_POINTER);
    RULES_HIP_TWIN(MATMUL_DESC_AMAX_D_POINTER);
#if RULES_HIP_SDK_HAS_LT_AUX_DATA_TYPE
    RULES_HIP_TWIN(MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE);
#endif
    default:
      return {};
  }
}

Attribute<hipblasLtMatmulPreferenceAttributes_t> twin(cublasLtMatmulPreferenceAttributes_t attribute) {
  switch (attribute) {
    RULES_HIP_TWIN(MATMUL_PREF_MAX_WORKSPACE_BYTES);
    default:
      return {};
  }
}

Attribute<hipblasLtMatrixTransformDescAttributes_t> twin(cublasLtMatrixTransformDescAttributes_t attribute) {
  switch (attribute) {
    RULES_HIP_TWIN(MATRIX_TRANSFORM_DESC_SCALE_TYPE);
    RULES_HIP_TWIN(MATRIX_TRANSFORM_DESC_POINTER_MODE);
    RULES_HIP_TWIN(MATRIX_TRANSFORM_DESC_TRANSA);
    RULES_HIP_TWIN(MATRIX_TRANSFORM_DESC_TRANSB);
    default:
      return {};
  }
}

hipblasLtMatrixLayout_t twin(cublasLtMatrixLayout_t layout) {
  return reinterpret_cast<hipblasLtMatrixLayout_t>(layout);
}
hipblasLtMatmulPreference_t twin(cublasLtMatmulPreference_t preference) {
  return reinterpret_cast<hipblasLtMatmulPreference_t>(preference);
}
hipblasLtMatrixTransformDesc_t twin(cublasLtMatrixTransformDesc_t transform) {
  return reinterpret_cast<hipblasLtMatrixTransformDesc_t>(transform);
}
hipblasLtMatmulDesc_t twin(cublasLtMatmulDesc_t product) { return product ? product->hip : nullptr; }

// cuBLAS lets a program cast its cublasHandle_t to a cublasLtHandle_t, and hipBLAS does not. So a handle that
// cublasLtCreate did not make gets a stand-in on the current device.
class Handles {
 public:
  static Handles& get() {
    static Handles& handles = *new Handles;
    return handles;
  }

  void add(hipblasLtHandle_t handle) {
    const std::lock_guard<std::mutex> lock(mutex_);
    created_.insert(handle);
  }

  bool remove(hipblasLtHandle_t handle) {
    const std::lock_guard<std::mutex> lock(mutex_);
    return created_.erase(handle) != 0;
  }

  // Null where there is none, which hipBLASLt then reports.
  hipblasLtHandle_t resolve(cublasLtHandle_t handle) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (!handle || created_.count(handle)) return handle;
    int device = 0;
    if (hipGetDevice(&device) != hipSuccess) return nullptr;
    hipblasLtHandle_t& stand_in = stand_ins_[{handle, device}];
    if (!stand_in && hipblasLtCreate(&stand_in) != HIPBLAS_STATUS_SUCCESS) stand_in = nullptr;
    return stand_in;
  }

 private:
  std::mutex mutex_;
  std::set<hipblasLtHandle_t> created_;
  std::map<std::pair<cublasLtHandle_t, int>, hipblasLtHandle_t> stand_ins_;
};

hipblasLtHandle_t twin(cublasLtHandle_t handle) { return Handles::get().resolve(handle); }

template <typename Create, typename Object, typename... Arguments>
cublasStatus_t create(Create hip_create, Object* object, Arguments... arguments) {
  if (!object) return CUBLAS_STATUS_INVALID_VALUE;
  decltype(twin(*object)) created = nullptr;
  const cublasStatus_t status = cuda_status(hip_create(&created, arguments...));
  *object = reinterpret_cast<Object>(created);
  return status;
}

template <typename Name>
bool is_operation(Name) {
  return false;
}
bool is_operation(cublasLtMatmulDescAttributes_t attribute) {
  return attribute == CUBLASLT_MATMUL_DESC_TRANSA || attribute == CUBLASLT_MATMUL_DESC_TRANSB;
}
bool is_operation(cublasLtMatrixTransformDescAttributes_t attribute) {
  return attribute == CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA ||
         attribute == CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSB;
}

template <typename Set, typename Object, typename Name>
cublasStatus_t set(Set hip_set, Object object, Name attribute, const void* value, size_t size) {
  const auto hip = twin(attribute);
  hipblasOperation_t operation;
  if (is_operation(attribute) && value && size == sizeof operation) {
    cublasOperation_t given;
    std::memcpy(&given, value, size);
    operation = rulesHipOf_cublasOperation_t(given);
    value = &operation;
  }
  return hip.exists ? cuda_status(hip_set(twin(object), hip.value, value, size))
                    : CUBLAS_STATUS_NOT_SUPPORTED;
}

// In cuBLASLt `written` may be null.
template <typename Get, typename Object, typename Name>
cublasStatus_t get(Get hip_get, Object object, Name attribute, void* value, size_t size, size_t* written) {
  const auto hip = twin(attribute);
  size_t unwanted = 0;
  if (!hip.exists) return CUBLAS_STATUS_NOT_SUPPORTED;
  const cublasStatus_t status =
      cuda_status(hip_get(twin(object), hip.value, value, size, written ? written : &unwanted));
  if (status == CUBLAS_STATUS_SUCCESS && is_operation(attribute) && value &&
      size >= sizeof(hipblasOperation_t)) {
    hipblasOperation_t found;
    std::memcpy(&found, value, sizeof found);
    const cublasOperation_t operation = rulesHipAs_cublasOperation_t(found);
    std::memcpy(value, &operation, sizeof operation);
  }
  return status;
}

const int32_t* fixedAttribute(cublasLtMatmulDesc_t product, cublasLtMatmulDescAttributes_t attribute) {
  if (product && attribute == CUBLASLT_MATMUL_DESC_COMPUTE_TYPE) return &product->compute;
  if (product && attribute == CUBLASLT_MATMUL_DESC_SCALE_TYPE) return &product->scale;
  return nullptr;
}

}  // namespace

cublasStatus_t cublasLtCreate(cublasLtHandle_t* handle) {
  const cublasStatus_t status = create(hipblasLtCreate, handle);
  if (status == CUBLAS_STATUS_SUCCESS) Handles::get().add(*handle);
  return status;
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
  return Handles::get().remove(handle) ? cuda_status(hipblasLtDestroy(handle))
                                       : CUBLAS_STATUS_NOT_INITIALIZED;
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t* layout, cudaDataType type, uint64_t rows,
                                          uint64_t columns, int64_t ld) {
  return create(hipblasLtMatrixLayoutCreate, layout, type, rows, columns, ld);
}

cublasStatus_t cublasLtMatrixLayoutDestroy(cublasLtMatrixLayout_t layout) {
  return cuda_status(hipblasLtMatrixLayoutDestroy(twin(layout)));
}

cublasStatus_t cublasLtMatrixLayoutSetAttribute(cublasLtMatrixLayout_t layout,
                                                cublasLtMatrixLayoutAttribute_t attribute, const void* value,
                                                size_t size) {
  return set(hipblasLtMatrixLayoutSetAttribute, layout, attribute, value, size);
}

cublasStatus_t cublasLtMatrixLayoutGetAttribute(cublasLtMatrixLayout_t layout,
                                                cublasLtMatrixLayoutAttribute_t attribute, void* value,
                                                size_t size, size_t* written) {
  return get(hipblasLtMatrixLayoutGetAttribute, layout, attribute, value, size, written);
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t* product, cublasComputeType_t compute,
                                        cudaDataType scale) {
  if (!product) return CUBLAS_STATUS_INVALID_VALUE;
  hipblasLtMatmulDesc_t hip = nullptr;
  const cublasStatus_t status =
      cuda_status(hipblasLtMatmulDescCreate(&hip, rulesHipPlainComputeType(compute), scale));
  if (status == CUBLAS_STATUS_SUCCESS) *product = new rulesHipLtMatmulDesc{hip, compute, scale};
  return status;
}

cublasStatus_t cublasLtMatmulDescDestroy(cublasLtMatmulDesc_t product) {
  const cublasStatus_t status = cuda_status(hipblasLtMatmulDescDestroy(twin(product)));
  delete product;
  return status;
}

cublasStatus_t cublasLtMatmulDescSetAttribute(cublasLtMatmulDesc_t product,
                                              cublasLtMatmulDescAttributes_t attribute, const void* value,
                                              size_t size) {
  if (const int32_t* fixed = fixedAttribute(product, attribute)) {
    if (!value || size != sizeof *fixed) return CUBLAS_STATUS_INVALID_VALUE;
    return std::memcmp(value, fixed, size) == 0 ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_SUPPORTED;
  }
  // These only trade speed, and allow the result that hipBLASLt gives.
  if (attribute == CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET || attribute == CUBLASLT_MATMUL_DESC_FAST_ACCUM) {
    return CUBLAS_STATUS_SUCCESS;
  }
  return set(hipblasLtMatmulDescSetAttribute, product, attribute, value, size);
}

cublasStatus_t cublasLtMatmulDescGetAttribute(cublasLtMatmulDesc_t product,
                                              cublasLtMatmulDescAttributes_t attribute, void* value,
                                              size_t size, size_t* written) {
  const int32_t* fixed = fixedAttribute(product, attribute);
  if (!fixed) return get(hipblasLtMatmulDescGetAttribute, product, attribute, value, size, written);
  // A size of zero asks for the size.
  if (size == 0 ? !written : !value || size != sizeof *fixed) return CUBLAS_STATUS_INVALID_VALUE;
  if (size != 0) std::memcpy(value, fixed, size);
  if (written) *written = sizeof *fixed;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t* preference) {
  return create(hipblasLtMatmulPreferenceCreate, preference);
}

cublasStatus_t cublasLtMatmulPreferenceDestroy(cublasLtMatmulPreference_t preference) {
  return cuda_status(hipblasLtMatmulPreferenceDestroy(twin(preference)));
}

cublasStatus_t cublasLtMatmulPreferenceSetAttribute(cublasLtMatmulPreference_t preference,
                                                    cublasLtMatmulPreferenceAttributes_t attribute,
                                                    const void* value, size_t size) {
  // These rule out algorithms that need more alignment than the data has. hipBLASLt has no such condition.
  if (attribute >= CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES &&
      attribute <= CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES) {
    return CUBLAS_STATUS_SUCCESS;
  }
  return set(hipblasLtMatmulPreferenceSetAttribute, preference, attribute, value, size);
}

cublasStatus_t cublasLtMatmulPreferenceGetAttribute(cublasLtMatmulPreference_t preference,
                                                    cublasLtMatmulPreferenceAttributes_t attribute,
                                                    void* value, size_t size, size_t* written) {
  return get(hipblasLtMatmulPreferenceGetAttribute, preference, attribute, value, size, written);
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t product,
                                              cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                              cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                              cublasLtMatmulPreference_t preference, int wanted,
                                              cublasLtMatmulHeuristicResult_t results[], int* found) {
  if (wanted <= 0 || !results || !found) return CUBLAS_STATUS_INVALID_VALUE;
  std::vector<hipblasLtMatmulHeuristicResult_t> hip(wanted);
  const cublasStatus_t status =
      cuda_status(hipblasLtMatmulAlgoGetHeuristic(twin(handle), twin(product), twin(a), twin(b), twin(c),
                                                  twin(d), twin(preference), wanted, hip.data(), found));
  if (status != CUBLAS_STATUS_SUCCESS) return status;
  for (int i = 0; i < *found; ++i) {
    results[i] = {{}, hip[i].workspaceSize, cuda_status(hip[i].state), hip[i].wavesCount, {}};
    std::memcpy(&results[i].algo, &hip[i].algo, sizeof hip[i].algo);
  }
  return status;
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t product, const void* alpha,
                              const void* a, cublasLtMatrixLayout_t layout_a, const void* b,
                              cublasLtMatrixLayout_t layout_b, const void* beta, const void* c,
                              cublasLtMatrixLayout_t layout_c, void* d, cublasLtMatrixLayout_t layout_d,
                              const cublasLtMatmulAlgo_t* algorithm, void* workspace, size_t workspace_size,
                              cudaStream_t stream) {
  hipblasLtMatmulAlgo_t chosen;
  if (algorithm) std::memcpy(static_cast<void*>(&chosen), algorithm, sizeof chosen);
  return cuda_status(hipblasLtMatmul(twin(handle), twin(product), alpha, a, twin(layout_a), b, twin(layout_b),
                                     beta, c, twin(layout_c), d, twin(layout_d),
                                     algorithm ? &chosen : nullptr, workspace, workspace_size, stream));
}

cublasStatus_t cublasLtMatrixTransformDescCreate(cublasLtMatrixTransformDesc_t* transform,
                                                 cudaDataType scale) {
  return create(hipblasLtMatrixTransformDescCreate, transform, scale);
}

cublasStatus_t cublasLtMatrixTransformDescDestroy(cublasLtMatrixTransformDesc_t transform) {
  return cuda_status(hipblasLtMatrixTransformDescDestroy(twin(transform)));
}

cublasStatus_t cublasLtMatrixTransformDescSetAttribute(cublasLtMatrixTransformDesc_t transform,
                                                       cublasLtMatrixTransformDescAttributes_t attribute,
                                                       const void* value, size_t size) {
  return set(hipblasLtMatrixTransformDescSetAttribute, transform, attribute, value, size);
}

cublasStatus_t cublasLtMatrixTransformDescGetAttribute(cublasLtMatrixTransformDesc_t transform,
                                                       cublasLtMatrixTransformDescAttributes_t attribute,
                                                       void* value, size_t size, size_t* written) {
  return get(hipblasLtMatrixTransformDescGetAttribute, transform, attribute, value, size, written);
}

cublasStatus_t cublasLtMatrixTransform(cublasLtHandle_t handle, cublasLtMatrixTransformDesc_t transform,
                                       const void* alpha, const void* a, cublasLtMatrixLayout_t layout_a,
                                       const void* beta, const void* b, cublasLtMatrixLayout_t layout_b,
                                       void* c, cublasLtMatrixLayout_t layout_c, cudaStream_t stream) {
  return cuda_status(hipblasLtMatrixTransform(twin(handle), twin(transform), alpha, a, twin(layout_a), beta,
                                              b, twin(layout_b), c, twin(layout_c), stream));
}
