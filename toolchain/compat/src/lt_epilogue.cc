// The epilogues for training, done on the host where hipBLASLt has no kernel for them.
#include <cmath>
#include <vector>

#include "toolchain/compat/src/lt.h"

namespace rules_hip {
namespace lt {
namespace {

bool is_real(cudaDataType type) { return type == HIP_R_32F || type == HIP_R_16F || type == HIP_R_16BF; }

// One matrix of a batch, in column order, as floats on the host.
class Copy {
 public:
  Copy(const Matrix& matrix, int index, hipStream_t stream)
      : layout_(matrix.layout),
        size_(layout_.type == HIP_R_32F ? 4 : 2),
        device_(static_cast<char*>(const_cast<void*>(matrix.data)) + index * layout_.stride * size_),
        stream_(stream),
        bytes_(layout_.rows * layout_.columns * size_) {}

  cublasStatus_t download() { return move(bytes_.data(), layout_.rows, device_, layout_.ld); }
  cublasStatus_t upload() { return move(device_, layout_.ld, bytes_.data(), layout_.rows); }

  float get(size_t row, size_t column) {
    if (layout_.type == HIP_R_16F) return __half2float(at<__half>(row, column));
    return layout_.type == HIP_R_16BF ? __bfloat162float(at<__nv_bfloat16>(row, column))
                                      : at<float>(row, column);
  }

  void set(size_t row, size_t column, float value) {
    if (layout_.type == HIP_R_16F) at<__half>(row, column) = __float2half(value);
    if (layout_.type == HIP_R_16BF) at<__nv_bfloat16>(row, column) = __float2bfloat16(value);
    if (layout_.type == HIP_R_32F) at<float>(row, column) = value;
  }

 private:
  template <typename T>
  T& at(size_t row, size_t column) {
    return reinterpret_cast<T*>(bytes_.data())[column * layout_.rows + row];
  }

  cublasStatus_t move(void* to, size_t to_ld, const void* from, size_t from_ld) {
    const bool moved =
        bytes_.empty() || (hipMemcpy2DAsync(to, to_ld * size_, from, from_ld * size_, layout_.rows * size_,
                                            layout_.columns, hipMemcpyDefault, stream_) == hipSuccess &&
                           hipStreamSynchronize(stream_) == hipSuccess);
    return moved ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_EXECUTION_FAILED;
  }

  Layout layout_;
  size_t size_;
  char* device_;
  hipStream_t stream_;
  std::vector<char> bytes_;
};

// cuBLASLt's GELU is the approximation by tanh.
constexpr float kScale = 0.7978845608f, kCubic = 0.044715f;

float gelu(float x) { return 0.5f * x * (1 + std::tanh(kScale * (x + kCubic * x * x * x))); }

float gelu_slope(float x) {
  const float t = std::tanh(kScale * (x + kCubic * x * x * x));
  return 0.5f * (1 + t) + 0.5f * x * (1 - t * t) * kScale * (1 + 3 * kCubic * x * x);
}

cudaDataType type_or_that_of_d(const Product& p, int32_t type) {
  return type == Description::kTypeOfD ? p.d.layout.type : static_cast<cudaDataType>(type);
}

// Writes the sums of a matrix's rows, or of its columns, to the bias.
cublasStatus_t write_sums(const Product& p, const Matrix& matrix, bool of_rows, hipStream_t stream) {
  const size_t count = of_rows ? matrix.layout.rows : matrix.layout.columns;
  const Layout vector = {type_or_that_of_d(p, p.description.bias_type), count, 1,
                         static_cast<int64_t>(count)};
  Copy terms(matrix, 0, stream), bias({vector, p.description.bias}, 0, stream);
  RULES_HIP_TRY(terms.download());
  std::vector<double> sums(count);
  for (size_t column = 0; column < matrix.layout.columns; ++column) {
    for (size_t row = 0; row < matrix.layout.rows; ++row)
      sums[of_rows ? row : column] += terms.get(row, column);
  }
  for (size_t i = 0; i < count; ++i) bias.set(i, 0, static_cast<float>(sums[i]));
  return bias.upload();
}

// A forward pass keeps the activation's input in the auxiliary matrix, and the gradient reads it there.
cublasStatus_t activate(const Product& p, bool forward, hipStream_t stream) {
  Matrix kept = {p.d.layout, p.description.aux};
  kept.layout.type = type_or_that_of_d(p, p.description.aux_type);
  kept.layout.ld = p.description.aux_ld, kept.layout.stride = p.description.aux_stride;
  for (int index = 0; index < p.d.layout.count; ++index) {
    Copy d(p.d, index, stream), aux(kept, index, stream);
    RULES_HIP_TRY(d.download());
    if (!forward) RULES_HIP_TRY(aux.download());
    for (size_t column = 0; column < p.d.layout.columns; ++column) {
      for (size_t row = 0; row < p.d.layout.rows; ++row) {
        const float value = d.get(row, column);
        if (forward) aux.set(row, column, value);
        d.set(row, column, forward ? gelu(value) : value * gelu_slope(aux.get(row, column)));
      }
    }
    if (forward) RULES_HIP_TRY(aux.upload());
    RULES_HIP_TRY(d.upload());
  }
  return CUBLAS_STATUS_SUCCESS;
}

}  // namespace

uint32_t epilogue_before_host(const Product& p) {
  const Description& how = p.description;
  if (!is_real(p.a.layout.type) || !is_real(p.b.layout.type) || !is_real(p.d.layout.type) || how.d_scale ||
      !is_real(type_or_that_of_d(p, how.bias_type)) || !is_real(type_or_that_of_d(p, how.aux_type))) {
    return how.epilogue;
  }
  switch (how.epilogue) {
    case CUBLASLT_EPILOGUE_GELU_AUX_BIAS:
      return CUBLASLT_EPILOGUE_BIAS;
    case CUBLASLT_EPILOGUE_GELU_AUX:
    case CUBLASLT_EPILOGUE_DGELU:
      return CUBLASLT_EPILOGUE_DEFAULT;
    case CUBLASLT_EPILOGUE_DGELU_BGRAD:
    case CUBLASLT_EPILOGUE_BGRADA:
    case CUBLASLT_EPILOGUE_BGRADB:
      return p.d.layout.count == 1 ? uint32_t{CUBLASLT_EPILOGUE_DEFAULT} : how.epilogue;
    default:
      return how.epilogue;
  }
}

cublasStatus_t finish_on_host(const Product& p, hipStream_t stream) {
  switch (p.description.epilogue) {
    case CUBLASLT_EPILOGUE_GELU_AUX:
    case CUBLASLT_EPILOGUE_GELU_AUX_BIAS:
      return activate(p, true, stream);
    case CUBLASLT_EPILOGUE_DGELU:
      return activate(p, false, stream);
    case CUBLASLT_EPILOGUE_DGELU_BGRAD:
      RULES_HIP_TRY(activate(p, false, stream));
      return write_sums(p, p.d, true, stream);
    case CUBLASLT_EPILOGUE_BGRADA:
      return write_sums(p, p.a, p.description.op_a == CUBLAS_OP_N, stream);
    case CUBLASLT_EPILOGUE_BGRADB:
      return write_sums(p, p.b, p.description.op_b != CUBLAS_OP_N, stream);
    default:
      return CUBLAS_STATUS_SUCCESS;
  }
}

}  // namespace lt
}  // namespace rules_hip
