#include "toolchain/cpu/libraries/blas/epilogue.h"

#include <algorithm>
#include <cmath>

namespace rules_hip::cpu::blas {
namespace {

// The values of hipblasLtEpilogue_t are built from these. Not every release names every combination.
constexpr uint32_t kDefaultCode = 1;
constexpr uint32_t kReluBit = 2;
constexpr uint32_t kBiasBit = 4;
constexpr uint32_t kBiasGradientBit = 16;
constexpr uint32_t kGeluBit = 32;
constexpr uint32_t kAuxBit = 128;
constexpr uint32_t kGeluGradientCode = 192;
constexpr uint32_t kSumOfACode = 256;
constexpr uint32_t kSumOfBCode = 512;

// GELU in its tanh form, which is the one that the GPU libraries compute.
constexpr double kSqrtTwoOverPi = 0.7978845608028654;
constexpr double kCubic = 0.044715;

double GeluTanh(double x) { return std::tanh(kSqrtTwoOverPi * (x + kCubic * x * x * x)); }

double Gelu(double x) { return 0.5 * x * (1 + GeluTanh(x)); }

double GeluSlope(double x) {
  const double t = GeluTanh(x);
  return 0.5 * (1 + t) + 0.5 * x * (1 - t * t) * kSqrtTwoOverPi * (1 + 3 * kCubic * x * x);
}

}  // namespace

Epilogue DecodeEpilogue(uint32_t code) {
  if (code == kDefaultCode) return {};
  if (code == kSumOfACode) return {Epilogue::kIdentity, Epilogue::kSumOfA};
  if (code == kSumOfBCode) return {Epilogue::kIdentity, Epilogue::kSumOfB};
  if ((code & ~kBiasGradientBit) == kGeluGradientCode) {
    return {Epilogue::kGeluGradient, (code & kBiasGradientBit) != 0 ? Epilogue::kSumOfD : Epilogue::kNoBias,
            true};
  }
  if ((code & ~(kReluBit | kBiasBit | kGeluBit | kAuxBit)) != 0) {
    FailUnimplemented("hipblasLtEpilogue_t", static_cast<int>(code));
  }
  Epilogue epilogue;
  if ((code & kReluBit) != 0) epilogue.activation = Epilogue::kRelu;
  if ((code & kGeluBit) != 0) epilogue.activation = Epilogue::kGelu;
  if ((code & kBiasBit) != 0) epilogue.bias_use = Epilogue::kAddBias;
  epilogue.uses_aux = (code & kAuxBit) != 0;
  return epilogue;
}

double Epilogue::Finish(int64_t index, int64_t row, int64_t column, double value) const {
  if (activation == kGeluGradient) return value * GeluSlope(aux[index].Get(row, column).re);
  if (bias_use == kAddBias) value += bias.Get(row).re;
  if (uses_aux) aux[index].Set(row, column, {value});
  return activation == kRelu ? std::max(value, 0.0) : activation == kGelu ? Gelu(value) : value;
}

void Epilogue::WriteBiasGradient(const Matrix& a, const Matrix& b, const Matrix& d) const {
  if (bias_use == kNoBias || bias_use == kAddBias) return;
  const Matrix terms = bias_use == kSumOfD ? d : bias_use == kSumOfA ? a : b.Transposed();
  for (int64_t i = 0; i < terms.rows; ++i) {
    Scalar sum;
    for (int64_t j = 0; j < terms.columns; ++j) sum = sum + terms.Get(i, j);
    bias.Set(i, 0, sum);
  }
}

}  // namespace rules_hip::cpu::blas
