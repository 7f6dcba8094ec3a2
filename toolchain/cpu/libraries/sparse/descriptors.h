// hipSPARSE's handle, and its views of the caller's arrays. Work copies them at the call.
#ifndef RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_SPARSE_DESCRIPTORS_H_
#define RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_SPARSE_DESCRIPTORS_H_

#include <hipsparse/hipsparse.h>

#include <cstdint>
#include <functional>

#include "toolchain/cpu/libraries/call/call.h"
#include "toolchain/cpu/libraries/call/scalar.h"

namespace rules_hip::cpu::sparse {

struct Codes {
  using Status = hipsparseStatus_t;
  static constexpr char kTitle[] = "hipSPARSE";
  static constexpr Status kInvalidValue = HIPSPARSE_STATUS_INVALID_VALUE,
                          kNotSupported = HIPSPARSE_STATUS_NOT_SUPPORTED,
                          kOutOfMemory = HIPSPARSE_STATUS_ALLOC_FAILED,
                          kExecutionFailed = HIPSPARSE_STATUS_EXECUTION_FAILED;
};

using Api = Frame<Codes>;

// The object behind an opaque pointer.
template <typename T>
T& Get(const void* pointer) {
  return Api::Deref(static_cast<T*>(const_cast<void*>(pointer)));
}

// Fails for a type that is not implemented.
size_t SizeOf(hipDataType type);

struct Handle {
  Factor FactorAt(const void* pointer, hipDataType type) const;

  hipStream_t stream = nullptr;
  hipsparsePointerMode_t pointer_mode = HIPSPARSE_POINTER_MODE_HOST;
};

struct Indices {
  int64_t operator[](int64_t i) const;
  void Set(int64_t i, int64_t value) const;
  size_t Width() const { return type == HIPSPARSE_INDEX_64I ? 8 : type == HIPSPARSE_INDEX_32I ? 4 : 2; }

  const void* data;
  hipsparseIndexType_t type = HIPSPARSE_INDEX_32I;
};

// A vector is a matrix of one column.
struct Dense {
  Scalar Get(int64_t row, int64_t column = 0) const {
    const Scalar value = Load(type, values, Index(row, column));
    return conjugated ? Scalar{value.re, -value.im} : value;
  }
  void Set(int64_t row, int64_t column, Scalar value) const {
    Store(type, values, Index(row, column), value);
  }
  int64_t Index(int64_t row, int64_t column) const {
    return order == HIPSPARSE_ORDER_ROW ? row * leading + column : column * leading + row;
  }
  Dense Applied(hipsparseOperation_t operation) const;
  Dense operator[](int64_t batch) const;

  // Fails if the values are null or overrun their allocation.
  const Dense& Checked() const;

  int64_t rows, columns, leading;
  void* values;
  hipDataType type;
  hipsparseOrder_t order = HIPSPARSE_ORDER_COL;
  int batches = 1;
  int64_t batch_stride = 0;
  bool conjugated = false;
};

// A vector is a matrix of one column, in coordinates, with no array of columns.
struct Sparse {
  Scalar Get(int64_t entry) const {
    const Scalar value = Load(type, values, entry);
    return conjugated ? Scalar{value.re, -value.im} : value;
  }
  void Set(int64_t entry, Scalar value) const { Store(type, values, entry, value); }
  Sparse Applied(hipsparseOperation_t operation) const;
  Sparse operator[](int64_t batch) const;
  const Sparse& Checked(bool with_values = true) const;

  // Visits the entries in the order of their values. It stops at an index that is out of range, and reports
  // it.
  void ForEach(const std::function<void(int64_t row, int64_t column, int64_t entry)>& visit) const;

  hipsparseFormat_t format;
  int64_t rows, columns, count;
  // In CSR the first holds offsets, and in CSC the second.
  Indices row_indices, column_indices;
  void* values;
  hipsparseIndexBase_t base;
  hipDataType type;
  int batches = 1;
  int64_t offsets_stride = 0, entries_stride = 0;
  bool conjugated = false;
  hipsparseFillMode_t fill = HIPSPARSE_FILL_MODE_LOWER;
  hipsparseDiagType_t diagonal = HIPSPARSE_DIAG_TYPE_NON_UNIT;
};

// For the functions that ask how much scratch memory another needs. None does, but programs check that their
// allocation of it is not null.
inline hipsparseStatus_t NoScratch(size_t* size) {
  return Api::Call([&] { Api::Deref(size) = 4; });
}

}  // namespace rules_hip::cpu::sparse

#endif  // RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_SPARSE_DESCRIPTORS_H_
