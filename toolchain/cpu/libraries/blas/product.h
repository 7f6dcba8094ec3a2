// The matrix product, on all cores.
#ifndef RULES_HIP_TOOLCHAIN_CPU_BLAS_PRODUCT_H_
#define RULES_HIP_TOOLCHAIN_CPU_BLAS_PRODUCT_H_

#include <cstdint>
#include <functional>

#include "toolchain/cpu/libraries/blas/matrix.h"

namespace rules_hip::cpu::blas {

// Receives each element of each product once, from several threads.
using ProductSink = std::function<void(int64_t index, int64_t row, int64_t column, Scalar sum)>;

// Computes a[i] * b[i] for each i below `count`. Types no wider than float are summed in float, as on a GPU.
// With `zero`, neither operand is read and every sum is 0.
void Multiply(const Batch& a, const Batch& b, int64_t count, bool zero, const ProductSink& sink);

}  // namespace rules_hip::cpu::blas

#endif  // RULES_HIP_TOOLCHAIN_CPU_BLAS_PRODUCT_H_
