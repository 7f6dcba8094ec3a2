// What hipBLASLt does to each element of a product before it is stored.
#ifndef RULES_HIP_TOOLCHAIN_CPU_BLAS_EPILOGUE_H_
#define RULES_HIP_TOOLCHAIN_CPU_BLAS_EPILOGUE_H_

#include <cstdint>

#include "toolchain/cpu/libraries/blas/matrix.h"

namespace rules_hip::cpu::blas {

struct Epilogue {
  enum Activation { kIdentity, kRelu, kGelu, kGeluGradient };
  // The sums write the bias vector: they are the gradient of a bias.
  enum BiasUse { kNoBias, kAddBias, kSumOfD, kSumOfA, kSumOfB };

  double Finish(int64_t index, int64_t row, int64_t column, double value) const;
  void WriteBiasGradient(const Matrix& a, const Matrix& b, const Matrix& d) const;

  Activation activation = kIdentity;
  BiasUse bias_use = kNoBias;
  // The auxiliary matrix holds the activation's input: a forward pass writes it, and a gradient reads it.
  bool uses_aux = false;
  Matrix bias{};
  Batch aux{Matrix{}};
};

// The steps that a hipblasLtEpilogue_t stands for, without their vectors and matrices.
Epilogue DecodeEpilogue(uint32_t code);

}  // namespace rules_hip::cpu::blas

#endif  // RULES_HIP_TOOLCHAIN_CPU_BLAS_EPILOGUE_H_
