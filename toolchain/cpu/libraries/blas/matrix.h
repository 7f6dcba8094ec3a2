// Views of the caller's matrices and vectors.
#ifndef RULES_HIP_TOOLCHAIN_CPU_BLAS_MATRIX_H_
#define RULES_HIP_TOOLCHAIN_CPU_BLAS_MATRIX_H_

#include <cstdint>

#include "toolchain/cpu/libraries/blas/api.h"
#include "toolchain/cpu/libraries/call/scalar.h"

namespace rules_hip::cpu::blas {

// A vector is a matrix of one column. Strides count elements.
struct Matrix {
  Scalar Get(int64_t row, int64_t column = 0) const {
    const Scalar value = Load(type, data, Index(row, column));
    return conjugated ? Scalar{value.re, -value.im} : value;
  }
  void Set(int64_t row, int64_t column, Scalar value) const { Store(type, data, Index(row, column), value); }
  int64_t Index(int64_t row, int64_t column) const {
    return origin + row * row_stride + column * column_stride;
  }
  Matrix Transposed(bool conjugate = false) const {
    return {data, type, columns, rows, column_stride, row_stride, origin, conjugated != conjugate};
  }
  bool IsEmpty() const { return rows == 0 || columns == 0; }

  void* data;
  hipDataType type;
  int64_t rows;
  int64_t columns;
  int64_t row_stride;
  int64_t column_stride;
  int64_t origin = 0;  // Not 0 for a vector that runs backwards.
  bool conjugated = false;
};

// What `operation` makes of a column-major matrix, given the shape of the result.
Matrix ColumnMajor(const void* data, hipDataType type, int64_t rows, int64_t columns, int64_t leading,
                   hipblasOperation_t operation = HIPBLAS_OP_N);

Matrix Vector(const void* data, hipDataType type, int64_t size, int64_t increment);

Matrix Apply(hipblasOperation_t operation, const Matrix& matrix);

// Matrices of one shape.
class Batch {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): a matrix is a batch of one.
  Batch(const Matrix& first, int64_t stride = 0) : shape_(first), stride_(stride) {}

  // `shape.data` is an array of pointers in device memory, which is read only when the work runs.
  static Batch Indirect(const Matrix& shape);

  const Matrix& shape() const { return shape_; }
  Matrix operator[](int64_t index) const;

  // Fails if the first `count` matrices are null or overrun their allocation. These libraries are built
  // without AddressSanitizer, so this is what finds a wrong size or leading dimension.
  const Batch& Checked(int64_t count = 1) const;

 private:
  Matrix shape_;
  int64_t stride_;
  bool indirect_ = false;
};

inline Matrix Checked(const Matrix& matrix) { return Batch(matrix).Checked().shape(); }

}  // namespace rules_hip::cpu::blas

#endif  // RULES_HIP_TOOLCHAIN_CPU_BLAS_MATRIX_H_
