// cuBLASLt's products, each restated as one that hipBLASLt gets right. That library takes every matrix to be
// in column order, reads alpha as a vector unless it is on the host, reads beta on the host, and refuses a
// null C.
#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "toolchain/compat/src/lt.h"

namespace rules_hip {
namespace lt {
namespace {

// What a cublasLtMatmulAlgo_t holds.
struct Algorithm {
  hipblasLtMatmulAlgo_t hip;
  bool finishes_on_host;
};
static_assert(sizeof(cublasLtMatmulAlgo_t) >= sizeof(Algorithm), "an algorithm must fit");

// A matrix in row order is its own transpose in column order. Returns whether it was one.
bool to_column_order(Layout& layout) {
  if (layout.order != CUBLASLT_ORDER_ROW) return false;
  layout.order = CUBLASLT_ORDER_COL;
  std::swap(layout.rows, layout.columns);
  return true;
}

cublasStatus_t restate_orders(Product& p) {
  Description& how = p.description;
  const bool transposed = to_column_order(p.d.layout);
  if (to_column_order(p.c.layout) != transposed) return CUBLAS_STATUS_NOT_SUPPORTED;
  for (const auto& factor :
       {std::make_pair(&p.a.layout, &how.op_a), std::make_pair(&p.b.layout, &how.op_b)}) {
    if (to_column_order(*factor.first) == transposed) continue;
    // No operation conjugates without transposing.
    const cudaDataType type = factor.first->type;
    if (*factor.second == CUBLAS_OP_C && (type == HIP_C_32F || type == HIP_C_64F))
      return CUBLAS_STATUS_NOT_SUPPORTED;
    *factor.second = *factor.second == CUBLAS_OP_N ? CUBLAS_OP_T : CUBLAS_OP_N;
  }
  if (!transposed) return CUBLAS_STATUS_SUCCESS;
  // The transpose of A B is that of B times that of A. A vector that runs along D's rows has no such form.
  std::swap(p.a, p.b), std::swap(how.op_a, how.op_b), std::swap(how.a_scale, how.b_scale);
  const bool has_vector = how.pointer_mode == CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST ||
                          (how.epilogue != CUBLASLT_EPILOGUE_DEFAULT &&
                           how.epilogue != CUBLASLT_EPILOGUE_RELU && how.epilogue != CUBLASLT_EPILOGUE_GELU);
  return has_vector ? CUBLAS_STATUS_NOT_SUPPORTED : CUBLAS_STATUS_SUCCESS;
}

// hipBLASLt's descriptors for a product whose scalars are on the host, and are not halves.
struct HipProduct {
  explicit HipProduct(const Product& p, bool finishes_on_host)
      : description(to_hip(restated(p, finishes_on_host))),
        a(to_hip(p.a.layout)),
        b(to_hip(p.b.layout)),
        c(to_hip(p.c.layout)),
        d(to_hip(p.d.layout)) {}

  static Description restated(const Product& p, bool finishes_on_host) {
    Description how = p.description;
    if (how.pointer_mode == CUBLASLT_POINTER_MODE_DEVICE) how.pointer_mode = CUBLASLT_POINTER_MODE_HOST;
    if (how.scale == HIP_R_16F) how.scale = HIP_R_32F, how.compute = CUBLAS_COMPUTE_32F;
    if (finishes_on_host) how.epilogue = epilogue_before_host(p), how.aux_type = Description::kTypeOfD;
    return how;
  }

  bool is_whole() const { return description && a && b && c && d; }

  Owned<hipblasLtMatmulDesc_t> description;
  Owned<hipblasLtMatrixLayout_t> a, b, c, d;
};

cublasStatus_t search(cublasLtHandle_t handle, const Product& product, bool finishes_on_host,
                      const rulesHipLtMatmulPreference& preference, int wanted,
                      cublasLtMatmulHeuristicResult_t results[], int* found) {
  const HipProduct hip(product, finishes_on_host);
  if (!hip.is_whole()) return CUBLAS_STATUS_NOT_SUPPORTED;
  std::vector<hipblasLtMatmulHeuristicResult_t> offers(wanted);
  RULES_HIP_TRY(cuda_status(hipblasLtMatmulAlgoGetHeuristic(
      hip_handle(handle), hip.description.get(), hip.a.get(), hip.b.get(), hip.c.get(), hip.d.get(),
      to_hip(preference).get(), wanted, offers.data(), found)));
  for (int i = 0; i < *found; ++i) {
    const Algorithm algorithm = {offers[i].algo, finishes_on_host};
    results[i] = {{}, offers[i].workspaceSize, cuda_status(offers[i].state), offers[i].wavesCount, {}};
    std::memcpy(&results[i].algo, &algorithm, sizeof algorithm);
  }
  return CUBLAS_STATUS_SUCCESS;
}

// Which epilogues hipBLASLt has kernels for depends on the GPU, the types and how it was built.
cublasStatus_t choose(cublasLtHandle_t handle, const Product& product,
                      const rulesHipLtMatmulPreference& preference, int wanted,
                      cublasLtMatmulHeuristicResult_t results[], int* found) {
  *found = 0;
  const cublasStatus_t status = search(handle, product, false, preference, wanted, results, found);
  if (*found > 0 || epilogue_before_host(product) == product.description.epilogue) return status;
  return search(handle, product, true, preference, wanted, results, found);
}

// A scalar as hipBLASLt wants it. One on the device is read once the stream has come this far.
struct Scalar {
  cublasStatus_t read(const void* from, cudaDataType type, bool on_device, hipStream_t stream) {
    const size_t size = type == HIP_R_16F                        ? 2
                        : type == HIP_C_64F                      ? 16
                        : type == HIP_R_64F || type == HIP_C_32F ? 8
                                                                 : 4;
    if (!from) return CUBLAS_STATUS_INVALID_VALUE;
    if (!on_device) {
      std::memcpy(bytes, from, size);
    } else if (rulesHipCopyNow(bytes, from, size, stream) != hipSuccess) {
      return CUBLAS_STATUS_EXECUTION_FAILED;
    }
    if (type == HIP_R_16F) {
      __half half;
      std::memcpy(static_cast<void*>(&half), bytes, sizeof half);
      const float wide = __half2float(half);
      std::memcpy(bytes, &wide, sizeof wide);
    }
    return CUBLAS_STATUS_SUCCESS;
  }

  bool is_zero() const {
    return std::all_of(bytes, bytes + sizeof bytes, [](unsigned char byte) { return byte == 0; });
  }

  alignas(double) unsigned char bytes[16] = {};
};

}  // namespace
}  // namespace lt
}  // namespace rules_hip

using namespace rules_hip::lt;

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t description,
                                              cublasLtMatrixLayout_t a, cublasLtMatrixLayout_t b,
                                              cublasLtMatrixLayout_t c, cublasLtMatrixLayout_t d,
                                              cublasLtMatmulPreference_t preference, int wanted,
                                              cublasLtMatmulHeuristicResult_t results[], int* found) {
  if (!description || !a || !b || !d || !preference || wanted <= 0 || !results || !found) {
    return CUBLAS_STATUS_INVALID_VALUE;
  }
  Product product = {*description, {*a, nullptr}, {*b, nullptr}, {c ? *c : *d, nullptr}, {*d, nullptr}};
  *found = 0;
  RULES_HIP_TRY(restate_orders(product));
  return choose(handle, product, *preference, wanted, results, found);
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t description, const void* alpha,
                              const void* a, cublasLtMatrixLayout_t layout_a, const void* b,
                              cublasLtMatrixLayout_t layout_b, const void* beta, const void* c,
                              cublasLtMatrixLayout_t layout_c, void* d, cublasLtMatrixLayout_t layout_d,
                              const cublasLtMatmulAlgo_t* algorithm, void* workspace, size_t workspace_size,
                              cudaStream_t stream) {
  if (!description || !layout_a || !layout_b || !layout_d) return CUBLAS_STATUS_INVALID_VALUE;
  Product p = {
      *description, {*layout_a, a}, {*layout_b, b}, {layout_c ? *layout_c : *layout_d, c}, {*layout_d, d}};
  const bool on_device = description->pointer_mode == CUBLASLT_POINTER_MODE_DEVICE;
  Scalar host_alpha, host_beta;
  if (description->pointer_mode != CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST) {
    RULES_HIP_TRY(host_alpha.read(alpha, description->scale, on_device, stream));
    alpha = host_alpha.bytes;
  } else if (description->scale == HIP_R_16F) {
    return CUBLAS_STATUS_NOT_SUPPORTED;
  }
  RULES_HIP_TRY(host_beta.read(beta, description->scale, on_device, stream));
  if (!c && host_beta.is_zero()) p.c.data = d;
  RULES_HIP_TRY(restate_orders(p));

  cublasLtMatmulHeuristicResult_t best;
  if (!algorithm && epilogue_before_host(p) != p.description.epilogue) {
    int found = 0;
    RULES_HIP_TRY(choose(handle, p, {workspace_size}, 1, &best, &found));
    if (found == 0) return CUBLAS_STATUS_NOT_SUPPORTED;
    algorithm = &best.algo;
  }
  Algorithm chosen = {};
  if (algorithm) std::memcpy(static_cast<void*>(&chosen), algorithm, sizeof chosen);
  const HipProduct hip(p, chosen.finishes_on_host);
  if (!hip.is_whole()) return CUBLAS_STATUS_NOT_SUPPORTED;
  RULES_HIP_TRY(cuda_status(hipblasLtMatmul(hip_handle(handle), hip.description.get(), alpha, p.a.data,
                                            hip.a.get(), p.b.data, hip.b.get(), host_beta.bytes, p.c.data,
                                            hip.c.get(), d, hip.d.get(), algorithm ? &chosen.hip : nullptr,
                                            workspace, workspace_size, stream)));
  return chosen.finishes_on_host ? finish_on_host(p, stream) : CUBLAS_STATUS_SUCCESS;
}

// A term with no layout is left out.
cublasStatus_t cublasLtMatrixTransform(cublasLtHandle_t handle, cublasLtMatrixTransformDesc_t transform,
                                       const void* alpha, const void* a, cublasLtMatrixLayout_t layout_a,
                                       const void* beta, const void* b, cublasLtMatrixLayout_t layout_b,
                                       void* c, cublasLtMatrixLayout_t layout_c, cudaStream_t stream) {
  if (!transform || !layout_c) return CUBLAS_STATUS_INVALID_VALUE;
  return cuda_status(hipblasLtMatrixTransform(
      hip_handle(handle), to_hip(*transform).get(), alpha, a, layout_a ? to_hip(*layout_a).get() : nullptr,
      beta, b, layout_b ? to_hip(*layout_b).get() : nullptr, c, to_hip(*layout_c).get(), stream));
}
