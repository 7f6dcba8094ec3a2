// hipBLASLt's matmul: d = activation(alpha * a * b + beta * c + bias), and its gradient forms.
#include <hipblaslt/hipblaslt.h>

#include <cstring>
#include <utility>
#include <vector>

#include "toolchain/cpu/libraries/blas/epilogue.h"
#include "toolchain/cpu/libraries/blas/product.h"

using namespace rules_hip::cpu;
using namespace rules_hip::cpu::blas;

namespace {

// Each of the library's descriptors is a set of attributes of at most eight bytes.
struct Descriptor {
  struct Attribute {
    template <typename T>
    Attribute(int name, T initial) : name(name), size(sizeof initial) {
      std::memcpy(&bits, &initial, size);
    }

    int name;
    size_t size;
    uint64_t bits = 0;
  };

  Attribute& Find(int name) {
    for (Attribute& attribute : attributes) {
      if (attribute.name == name) return attribute;
    }
    FailUnimplemented(kind, name);
  }

  template <typename T>
  T Get(int name) {
    T value;
    std::memcpy(&value, &Find(name).bits, sizeof value);
    return value;
  }

  const char* kind;
  std::vector<Attribute> attributes;
};

constexpr int kScaleType = -1;     // Set only when the descriptor is made.
constexpr int kAuxType = 22;       // HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE, which ROCm 6 lacks.
constexpr int32_t kTypeOfD = 255;  // The default of the bias's type and the auxiliary matrix's.

Descriptor& From(const void* handle) {
  return Api::Deref(static_cast<Descriptor*>(const_cast<void*>(handle)));
}

template <typename Handle>
hipblasStatus_t Create(Handle* handle, Descriptor descriptor) {
  return Api::Call([&] {
    Api::Require(handle != nullptr);
    *handle = reinterpret_cast<Handle>(new Descriptor(std::move(descriptor)));
  });
}

hipblasStatus_t SetAttribute(const void* handle, int name, const void* value, size_t size) {
  return Api::Call([&] {
    Descriptor::Attribute& attribute = From(handle).Find(name);
    Api::Require(value != nullptr && size >= attribute.size);
    std::memcpy(&attribute.bits, value, attribute.size);
  });
}

// A size of 0 asks for the size.
hipblasStatus_t GetAttribute(const void* handle, int name, void* value, size_t size, size_t* written) {
  return Api::Call([&] {
    const Descriptor::Attribute& attribute = From(handle).Find(name);
    if (size == 0 || written != nullptr) Api::Deref(written) = attribute.size;
    if (size == 0) return;
    Api::Require(value != nullptr && size >= attribute.size);
    std::memcpy(value, &attribute.bits, attribute.size);
  });
}

int BatchCount(hipblasLtMatrixLayout_t layout) {
  return From(layout).Get<int32_t>(HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT);
}

Batch Operand(const void* data, hipblasLtMatrixLayout_t handle, hipblasOperation_t op = HIPBLAS_OP_N) {
  Descriptor& layout = From(handle);
  const auto order = layout.Get<int32_t>(HIPBLASLT_MATRIX_LAYOUT_ORDER);
  // Most releases of the real library take any other order for this one, without a word.
  if (order != HIPBLASLT_ORDER_COL) FailUnimplemented("hipblasLtOrder_t", order);
  const Matrix stored = ColumnMajor(data, layout.Get<hipDataType>(HIPBLASLT_MATRIX_LAYOUT_TYPE),
                                    layout.Get<int64_t>(HIPBLASLT_MATRIX_LAYOUT_ROWS),
                                    layout.Get<int64_t>(HIPBLASLT_MATRIX_LAYOUT_COLS),
                                    layout.Get<int64_t>(HIPBLASLT_MATRIX_LAYOUT_LD));
  return {Apply(op, stored), layout.Get<int64_t>(HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET)};
}

struct Operands {
  Batch a, b, c, d;
  int count;
};

struct Layouts {
  hipblasLtMatrixLayout_t a, b, c, d;
};

Operands MatchedOperands(Descriptor& matmul, const Layouts& layouts, const void* a, const void* b,
                         const void* c, const void* d) {
  const Operands all = {Operand(a, layouts.a, matmul.Get<hipblasOperation_t>(HIPBLASLT_MATMUL_DESC_TRANSA)),
                        Operand(b, layouts.b, matmul.Get<hipblasOperation_t>(HIPBLASLT_MATMUL_DESC_TRANSB)),
                        Operand(c, layouts.c), Operand(d, layouts.d), BatchCount(layouts.d)};
  const Matrix& out = all.d.shape();
  Api::Require(all.a.shape().rows == out.rows && all.b.shape().columns == out.columns &&
               all.a.shape().columns == all.b.shape().rows && all.c.shape().rows == out.rows &&
               all.c.shape().columns == out.columns);
  Api::Require(all.count >= 0 && BatchCount(layouts.a) == all.count && BatchCount(layouts.b) == all.count &&
               BatchCount(layouts.c) == all.count);
  return all;
}

Epilogue EpilogueOf(Descriptor& matmul, const Operands& operands) {
  const Matrix& d = operands.d.shape();
  const auto type = [&](int name) {
    return matmul.Get<int32_t>(name) == kTypeOfD ? d.type : matmul.Get<hipDataType>(name);
  };
  Epilogue epilogue = DecodeEpilogue(matmul.Get<uint32_t>(HIPBLASLT_MATMUL_DESC_EPILOGUE));
  if (epilogue.bias_use != Epilogue::kNoBias) {
    const int64_t size = epilogue.bias_use == Epilogue::kSumOfB ? d.columns : d.rows;
    epilogue.bias = Checked(Vector(matmul.Get<void*>(HIPBLASLT_MATMUL_DESC_BIAS_POINTER),
                                   type(HIPBLASLT_MATMUL_DESC_BIAS_DATA_TYPE), size, 1));
  }
  if (epilogue.bias_use > Epilogue::kAddBias && operands.count > 1) {
    FailUnimplemented("a bias gradient over a batch of", operands.count);
  }
  if (epilogue.uses_aux) {
    const Matrix first =
        ColumnMajor(matmul.Get<void*>(HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER), type(kAuxType), d.rows,
                    d.columns, matmul.Get<int64_t>(HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD));
    const auto stride = matmul.Get<int64_t>(HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE);
    epilogue.aux = Batch(first, stride).Checked(operands.count);
  }
  return epilogue;
}

// ROCm 7.2 has kernels for the epilogues of training only in half precision, unless the GPU is an MI300 or
// later.
bool HasKernel(Descriptor& matmul, const Operands& operands) {
  const Epilogue epilogue = DecodeEpilogue(matmul.Get<uint32_t>(HIPBLASLT_MATMUL_DESC_EPILOGUE));
  if ((!epilogue.uses_aux && epilogue.bias_use <= Epilogue::kAddBias) || operands.d.shape().type == HIP_R_16F)
    return true;
  hipDeviceProp_t device;
  return hipGetDeviceProperties(&device, 0) == hipSuccess && device.major == 9 && device.minor >= 4;
}

Factor ScaleOf(Descriptor& matmul, int name) {
  const void* pointer = matmul.Get<void*>(name);
  return pointer == nullptr ? Factor(1) : CheckedFactor(pointer, HIP_R_32F, /*on_device=*/true);
}

void EnqueueMatmul(Descriptor& matmul, const Operands& o, const void* alpha_at, const void* beta_at,
                   hipStream_t stream) {
  const auto mode = matmul.Get<int32_t>(HIPBLASLT_MATMUL_DESC_POINTER_MODE);
  // In any other mode the real library takes alpha for a vector, and still reads beta on the host.
  if (mode != HIPBLASLT_POINTER_MODE_HOST) FailUnimplemented("hipblasLtPointerMode_t", mode);
  const Factor alpha = CheckedFactor(alpha_at, matmul.Get<hipDataType>(kScaleType), /*on_device=*/false);
  const Factor beta = CheckedFactor(beta_at, matmul.Get<hipDataType>(kScaleType), /*on_device=*/false);
  for (const Batch* operand : {&o.a, &o.b, &o.c, &o.d}) {
    if (IsComplex(operand->shape().type)) FailUnimplemented("hipDataType", operand->shape().type);
  }
  o.a.Checked(o.count);
  o.b.Checked(o.count);
  o.c.Checked(beta.IsKnownZero() ? 0 : o.count);
  o.d.Checked(o.count);
  Api::Enqueue(stream, [=, epilogue = EpilogueOf(matmul, o),
                        a_scale = ScaleOf(matmul, HIPBLASLT_MATMUL_DESC_A_SCALE_POINTER),
                        b_scale = ScaleOf(matmul, HIPBLASLT_MATMUL_DESC_B_SCALE_POINTER),
                        c_scale = ScaleOf(matmul, HIPBLASLT_MATMUL_DESC_C_SCALE_POINTER),
                        d_scale = ScaleOf(matmul, HIPBLASLT_MATMUL_DESC_D_SCALE_POINTER)] {
    const double product_factor = (alpha.Get() * a_scale.Get() * b_scale.Get()).re;
    const double c_factor = (beta.Get() * c_scale.Get()).re;
    const double d_factor = d_scale.Get().re;
    Multiply(o.a, o.b, o.count, product_factor == 0, [&](int64_t index, int64_t i, int64_t j, Scalar sum) {
      const double value = product_factor * sum.re + (c_factor == 0 ? 0 : c_factor * o.c[index].Get(i, j).re);
      o.d[index].Set(i, j, {d_factor * epilogue.Finish(index, i, j, value)});
    });
    if (o.count > 0) epilogue.WriteBiasGradient(o.a[0], o.b[0], o.d[0]);
  });
}

}  // namespace

hipblasStatus_t hipblasLtCreate(hipblasLtHandle_t* handle) { return Create(handle, {"hipBLASLt", {}}); }

hipblasStatus_t hipblasLtDestroy(hipblasLtHandle_t handle) {
  return Api::Call([&] { delete &From(handle); });
}

hipblasStatus_t hipblasLtGetVersion(hipblasLtHandle_t /*handle*/, int* version) {
  return Api::Call([&] {
    Api::Deref(version) =
        HIPBLASLT_VERSION_MAJOR * 100000 + HIPBLASLT_VERSION_MINOR * 100 + HIPBLASLT_VERSION_PATCH;
  });
}

hipblasStatus_t hipblasLtMatrixLayoutCreate(hipblasLtMatrixLayout_t* layout, hipDataType type, uint64_t rows,
                                            uint64_t columns, int64_t leading) {
  return Create(layout, {"hipBLASLt's layout attribute",
                         {{HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT, int32_t{1}},
                          {HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, int64_t{0}},
                          {HIPBLASLT_MATRIX_LAYOUT_TYPE, type},
                          {HIPBLASLT_MATRIX_LAYOUT_ORDER, HIPBLASLT_ORDER_COL},
                          {HIPBLASLT_MATRIX_LAYOUT_ROWS, rows},
                          {HIPBLASLT_MATRIX_LAYOUT_COLS, columns},
                          {HIPBLASLT_MATRIX_LAYOUT_LD, leading}}});
}

hipblasStatus_t hipblasLtMatmulDescCreate(hipblasLtMatmulDesc_t* matmul,
                                          hipblasComputeType_t /*compute_type*/, hipDataType scale_type) {
  void* const none = nullptr;
  return Create(matmul, {"hipBLASLt's matmul attribute",
                         {{kScaleType, scale_type},
                          {HIPBLASLT_MATMUL_DESC_TRANSA, HIPBLAS_OP_N},
                          {HIPBLASLT_MATMUL_DESC_TRANSB, HIPBLAS_OP_N},
                          {HIPBLASLT_MATMUL_DESC_POINTER_MODE, HIPBLASLT_POINTER_MODE_HOST},
                          {HIPBLASLT_MATMUL_DESC_A_SCALE_POINTER, none},
                          {HIPBLASLT_MATMUL_DESC_B_SCALE_POINTER, none},
                          {HIPBLASLT_MATMUL_DESC_C_SCALE_POINTER, none},
                          {HIPBLASLT_MATMUL_DESC_D_SCALE_POINTER, none},
                          {HIPBLASLT_MATMUL_DESC_EPILOGUE, HIPBLASLT_EPILOGUE_DEFAULT},
                          {HIPBLASLT_MATMUL_DESC_BIAS_POINTER, none},
                          {HIPBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, kTypeOfD},
                          {HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, none},
                          {HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t{0}},
                          {HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE, int64_t{0}},
                          {kAuxType, kTypeOfD}}});
}

hipblasStatus_t hipblasLtMatmulPreferenceCreate(hipblasLtMatmulPreference_t* preference) {
  return Create(preference, {"hipBLASLt's preference attribute",
                             {{HIPBLASLT_MATMUL_PREF_SEARCH_MODE, uint32_t{0}},
                              {HIPBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, uint64_t{0}}}});
}

#define RULES_HIP_DESCRIPTOR(Name, AttributeName)                                                            \
  hipblasStatus_t hipblasLt##Name##Destroy(hipblasLt##Name##_t handle) { return hipblasLtDestroy(handle); }  \
  hipblasStatus_t hipblasLt##Name##SetAttribute(hipblasLt##Name##_t handle, AttributeName name,              \
                                                const void* value, size_t size) {                            \
    return SetAttribute(handle, name, value, size);                                                          \
  }                                                                                                          \
  hipblasStatus_t hipblasLt##Name##GetAttribute(hipblasLt##Name##_t handle, AttributeName name, void* value, \
                                                size_t size, size_t* written) {                              \
    return GetAttribute(handle, name, value, size, written);                                                 \
  }
RULES_HIP_DESCRIPTOR(MatrixLayout, hipblasLtMatrixLayoutAttribute_t)
RULES_HIP_DESCRIPTOR(MatmulDesc, hipblasLtMatmulDescAttributes_t)
RULES_HIP_DESCRIPTOR(MatmulPreference, hipblasLtMatmulPreferenceAttributes_t)

// There is one algorithm, and it needs no workspace.
hipblasStatus_t hipblasLtMatmulAlgoGetHeuristic(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t matmul,
                                                hipblasLtMatrixLayout_t a, hipblasLtMatrixLayout_t b,
                                                hipblasLtMatrixLayout_t c, hipblasLtMatrixLayout_t d,
                                                hipblasLtMatmulPreference_t /*preference*/, int wanted,
                                                hipblasLtMatmulHeuristicResult_t results[], int* found) {
  return Api::Call([&] {
    Api::Require(handle != nullptr, HIPBLAS_STATUS_NOT_INITIALIZED);
    Api::Deref(found) = 0;
    Api::Require(wanted > 0);
    const Operands operands = MatchedOperands(From(matmul), {a, b, c, d}, nullptr, nullptr, nullptr, nullptr);
    Api::Deref(results) = {};
    *found = HasKernel(From(matmul), operands);
  });
}

hipblasStatus_t hipblasLtMatmul(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t matmul, const void* alpha,
                                const void* a, hipblasLtMatrixLayout_t a_layout, const void* b,
                                hipblasLtMatrixLayout_t b_layout, const void* beta, const void* c,
                                hipblasLtMatrixLayout_t c_layout, void* d, hipblasLtMatrixLayout_t d_layout,
                                const hipblasLtMatmulAlgo_t* /*algorithm*/, void* /*workspace*/,
                                size_t /*workspace_size*/, hipStream_t stream) {
  return Api::Call([&] {
    Api::Require(handle != nullptr, HIPBLAS_STATUS_NOT_INITIALIZED);
    const Operands operands =
        MatchedOperands(From(matmul), {a_layout, b_layout, c_layout, d_layout}, a, b, c, d);
    Api::Require(c != nullptr || operands.d.shape().IsEmpty());
    Api::Require(HasKernel(From(matmul), operands), HIPBLAS_STATUS_NOT_SUPPORTED);
    EnqueueMatmul(From(matmul), operands, alpha, beta, stream);
  });
}
