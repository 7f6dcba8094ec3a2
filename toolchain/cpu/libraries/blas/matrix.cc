#include "toolchain/cpu/libraries/blas/matrix.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "toolchain/cpu/runtime/library.h"

namespace rules_hip::cpu::blas {

Matrix Apply(hipblasOperation_t operation, const Matrix& matrix) {
  if (operation == HIPBLAS_OP_N) return matrix;
  Api::Require(operation == HIPBLAS_OP_T || operation == HIPBLAS_OP_C, HIPBLAS_STATUS_INVALID_ENUM);
  return matrix.Transposed(/*conjugate=*/operation == HIPBLAS_OP_C);
}

Matrix ColumnMajor(const void* data, hipDataType type, int64_t rows, int64_t columns, int64_t leading,
                   hipblasOperation_t operation) {
  if (operation != HIPBLAS_OP_N) std::swap(rows, columns);
  Api::Require(rows >= 0 && columns >= 0 && leading >= rows);
  return Apply(operation, {const_cast<void*>(data), type, rows, columns, 1, leading});
}

Matrix Vector(const void* data, hipDataType type, int64_t size, int64_t increment) {
  size = std::max<int64_t>(size, 0);
  return {const_cast<void*>(data), type, size, 1, increment, 0, increment < 0 ? (1 - size) * increment : 0};
}

Batch Batch::Indirect(const Matrix& shape) {
  Batch batch(shape);
  batch.indirect_ = true;
  return batch;
}

Matrix Batch::operator[](int64_t index) const {
  Matrix matrix = shape_;
  if (indirect_ && shape_.data != nullptr) matrix.data = static_cast<void**>(shape_.data)[index];
  matrix.origin += index * stride_;
  return matrix;
}

const Batch& Batch::Checked(int64_t count) const {
  const size_t element_size = SizeOf(shape_.type);
  if (count == 0 || shape_.IsEmpty()) return *this;
  Api::Require(shape_.data != nullptr);
  const int64_t elements = 1 + (shape_.rows - 1) * std::abs(shape_.row_stride) +
                           (shape_.columns - 1) * std::abs(shape_.column_stride) +
                           (count - 1) * std::max<int64_t>(stride_, 0);
  const size_t bytes = indirect_ ? count * sizeof(void*) : elements * element_size;
  Api::Require(CheckLibraryRange(shape_.data, bytes) == hipSuccess);
  return *this;
}

}  // namespace rules_hip::cpu::blas
