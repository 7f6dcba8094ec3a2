#include "toolchain/cpu/libraries/sparse/descriptors.h"

#include <utility>

namespace rules_hip::cpu {

int UnimplementedSparse(const char* function) { return sparse::Api::Unimplemented(function); }

namespace sparse {
namespace {

void* Advance(const void* pointer, int64_t bytes) {
  return static_cast<char*>(const_cast<void*>(pointer)) + bytes;
}

bool IsOffsets(const Sparse& m, const Indices& indices) {
  return m.format == (&indices == &m.row_indices ? HIPSPARSE_FORMAT_CSR : HIPSPARSE_FORMAT_CSC);
}

bool IsWithin(const char* what, int64_t value, int64_t least, int64_t most) {
  if (value >= least && value <= most) return true;
  ReportLibraryOverrun("hipSPARSE: a sparse matrix has the " + std::string(what) + " " +
                       std::to_string(value) + ", which is not between " + std::to_string(least) + " and " +
                       std::to_string(most) + ".");
  return false;
}

}  // namespace

size_t SizeOf(hipDataType type) {
  if (ElementSize(type) == 0) Api::FailUnimplemented("hipSPARSE on hipDataType " + std::to_string(type));
  return ElementSize(type);
}

Factor Handle::FactorAt(const void* pointer, hipDataType type) const {
  Api::RequireRange(pointer, SizeOf(type));
  return Factor(pointer, type, pointer_mode == HIPSPARSE_POINTER_MODE_DEVICE);
}

int64_t Indices::operator[](int64_t i) const {
  WillRead(Advance(data, i * Width()), Width());
  if (type == HIPSPARSE_INDEX_32I) return static_cast<const int32_t*>(data)[i];
  return type == HIPSPARSE_INDEX_64I ? static_cast<const int64_t*>(data)[i]
                                     : static_cast<const uint16_t*>(data)[i];
}

void Indices::Set(int64_t i, int64_t value) const {
  WillWrite(Advance(data, i * Width()), Width());
  __builtin_memcpy(Advance(data, i * Width()), &value, Width());
}

Dense Dense::Applied(hipsparseOperation_t operation) const {
  if (operation == HIPSPARSE_OPERATION_NON_TRANSPOSE) return *this;
  Dense turned = *this;
  std::swap(turned.rows, turned.columns);
  turned.order = order == HIPSPARSE_ORDER_ROW ? HIPSPARSE_ORDER_COL : HIPSPARSE_ORDER_ROW;
  turned.conjugated = operation == HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
  return turned;
}

Dense Dense::operator[](int64_t batch) const {
  Dense one = *this;
  one.values = Advance(values, batch % batches * batch_stride * ElementSize(type));
  return one;
}

const Dense& Dense::Checked() const {
  if (rows == 0 || columns == 0) return *this;
  Api::RequireRange(values, ((batches - 1) * batch_stride + Index(rows - 1, columns - 1) + 1) * SizeOf(type));
  return *this;
}

Sparse Sparse::Applied(hipsparseOperation_t operation) const {
  if (operation == HIPSPARSE_OPERATION_NON_TRANSPOSE) return *this;
  Sparse turned = *this;
  std::swap(turned.rows, turned.columns);
  std::swap(turned.row_indices, turned.column_indices);
  if (format != HIPSPARSE_FORMAT_COO)
    turned.format = format == HIPSPARSE_FORMAT_CSR ? HIPSPARSE_FORMAT_CSC : HIPSPARSE_FORMAT_CSR;
  turned.fill = fill == HIPSPARSE_FILL_MODE_LOWER ? HIPSPARSE_FILL_MODE_UPPER : HIPSPARSE_FILL_MODE_LOWER;
  turned.conjugated = operation == HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
  return turned;
}

Sparse Sparse::operator[](int64_t batch) const {
  Sparse one = *this;
  batch %= batches;
  for (Indices* indices : {&one.row_indices, &one.column_indices}) {
    indices->data =
        Advance(indices->data,
                batch * (IsOffsets(one, *indices) ? offsets_stride : entries_stride) * indices->Width());
  }
  one.values = Advance(values, batch * entries_stride * ElementSize(type));
  return one;
}

const Sparse& Sparse::Checked(bool with_values) const {
  if (count == 0) return *this;
  const int64_t entries = (batches - 1) * entries_stride + count;
  const auto check = [&](const Indices& indices, int64_t lines) {
    Api::RequireRange(
        indices.data,
        (IsOffsets(*this, indices) ? (batches - 1) * offsets_stride + lines + 1 : entries) * indices.Width());
  };
  check(row_indices, rows);
  if (column_indices.data != nullptr || columns != 1 || format != HIPSPARSE_FORMAT_COO)
    check(column_indices, columns);
  if (with_values) Api::RequireRange(values, entries * SizeOf(type));
  return *this;
}

void Sparse::ForEach(const std::function<void(int64_t, int64_t, int64_t)>& visit) const {
  const auto visit_if_within = [&](int64_t row, int64_t column, int64_t entry) {
    if (!IsWithin("row", row, base, rows - 1 + base) || !IsWithin("column", column, base, columns - 1 + base))
      return false;
    visit(row - base, column - base, entry);
    return true;
  };
  const auto column_of = [&](int64_t entry) -> int64_t {
    return column_indices.data != nullptr ? column_indices[entry] : int64_t{base};
  };
  if (format == HIPSPARSE_FORMAT_COO) {
    for (int64_t entry = 0; entry < count; ++entry) {
      if (!visit_if_within(row_indices[entry], column_of(entry), entry)) return;
    }
    return;
  }
  const bool by_rows = format == HIPSPARSE_FORMAT_CSR;
  const Indices& offsets = by_rows ? row_indices : column_indices;
  for (int64_t line = 0; count > 0 && line < (by_rows ? rows : columns); ++line) {
    const int64_t first = offsets[line], end = offsets[line + 1];
    if (!IsWithin("offset", first, base, count + base) || !IsWithin("offset", end, first, count + base))
      return;
    for (int64_t entry = first - base; entry < end - base; ++entry) {
      const int64_t row = by_rows ? line + base : row_indices[entry],
                    column = by_rows ? column_of(entry) : line + base;
      if (!visit_if_within(row, column, entry)) return;
    }
  }
}

}  // namespace sparse
}  // namespace rules_hip::cpu
