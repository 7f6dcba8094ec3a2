// From one format to another. Each reads a list of entries, orders it, and writes it.
#include <algorithm>
#include <tuple>
#include <vector>

#include "toolchain/cpu/libraries/sparse/descriptors.h"

using namespace rules_hip::cpu;
using namespace rules_hip::cpu::sparse;

namespace {

struct Entry {
  int64_t row, column;
  Scalar value;
};

using Entries = std::vector<Entry>;

Entries Read(const Sparse& m) {
  Entries entries;
  m.ForEach([&](int64_t row, int64_t column, int64_t entry) {
    entries.push_back({row, column, m.values != nullptr ? m.Get(entry) : Scalar()});
  });
  return entries;
}

Entries NonZeros(const Dense& m) {
  Entries entries;
  for (int64_t row = 0; row < m.rows; ++row) {
    for (int64_t column = 0; column < m.columns; ++column) {
      if (const Scalar value = m.Get(row, column); !value.IsZero()) entries.push_back({row, column, value});
    }
  }
  return entries;
}

// Writes those of the matrix's arrays that are not null.
void Write(Entries entries, const Sparse& m) {
  if (m.format == HIPSPARSE_FORMAT_CSC) {
    for (Entry& entry : entries) std::swap(entry.row, entry.column);
    return Write(std::move(entries), m.Applied(HIPSPARSE_OPERATION_TRANSPOSE));
  }
  std::stable_sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return std::tie(a.row, a.column) < std::tie(b.row, b.column);
  });
  const int64_t count = std::min<int64_t>(entries.size(), m.count);
  for (int64_t i = 0; i < count; ++i) {
    if (m.format == HIPSPARSE_FORMAT_COO && m.row_indices.data != nullptr)
      m.row_indices.Set(i, entries[i].row + m.base);
    if (m.column_indices.data != nullptr) m.column_indices.Set(i, entries[i].column + m.base);
    if (m.values != nullptr) m.Set(i, entries[i].value);
  }
  for (int64_t row = 0, i = 0;
       m.format == HIPSPARSE_FORMAT_CSR && m.row_indices.data != nullptr && row <= m.rows; ++row) {
    while (i < static_cast<int64_t>(entries.size()) && entries[i].row < row) ++i;
    m.row_indices.Set(row, i + m.base);
  }
}

void Convert(hipsparseHandle_t handle, const Sparse& from, const Sparse& to) {
  Api::Require(from.rows >= 0 && from.columns >= 0 && from.count >= 0);
  Api::Enqueue(Get<Handle>(handle).stream, [=] { Write(Read(from), to); });
}

void RequireInts(const int* data, int64_t count) { Api::RequireRange(data, count * sizeof *data); }

// These functions are not told the base. One more row and column let either pass.
hipsparseStatus_t SortCoordinates(hipsparseHandle_t handle, int rows, int columns, int count, int* major,
                                  int* minor, int* order) {
  return Api::Call([&] {
    const Sparse m{HIPSPARSE_FORMAT_COO,      rows + 1, columns + 1, count, {major}, {minor}, order,
                   HIPSPARSE_INDEX_BASE_ZERO, HIP_R_32I};
    Convert(handle, m.Checked(order != nullptr), m);
  });
}

}  // namespace

hipsparseStatus_t hipsparseSparseToDense_bufferSize(hipsparseHandle_t, hipsparseConstSpMatDescr_t,
                                                    hipsparseDnMatDescr_t, hipsparseSparseToDenseAlg_t,
                                                    size_t* size) {
  return NoScratch(size);
}

hipsparseStatus_t hipsparseSparseToDense(hipsparseHandle_t handle, hipsparseConstSpMatDescr_t sparse,
                                         hipsparseDnMatDescr_t dense, hipsparseSparseToDenseAlg_t, void*) {
  return Api::Call([&] {
    const Sparse from = Get<Sparse>(sparse).Checked();
    const Dense to = Get<Dense>(dense).Checked();
    Api::Require(from.rows == to.rows && from.columns == to.columns);
    Api::Enqueue(Get<Handle>(handle).stream, [=] {
      for (int64_t i = 0; i < to.rows * to.columns; ++i) to.Set(i % to.rows, i / to.rows, {});
      from.ForEach([&](int64_t row, int64_t column, int64_t entry) { to.Set(row, column, from.Get(entry)); });
    });
  });
}

hipsparseStatus_t hipsparseDenseToSparse_bufferSize(hipsparseHandle_t, hipsparseConstDnMatDescr_t,
                                                    hipsparseSpMatDescr_t, hipsparseDenseToSparseAlg_t,
                                                    size_t* size) {
  return NoScratch(size);
}

// Counts the entries, and writes the offsets.
hipsparseStatus_t hipsparseDenseToSparse_analysis(hipsparseHandle_t handle, hipsparseConstDnMatDescr_t dense,
                                                  hipsparseSpMatDescr_t sparse, hipsparseDenseToSparseAlg_t,
                                                  void*) {
  return Api::Call([&] {
    const Dense& from = Get<Dense>(dense).Checked();
    Sparse& to = Get<Sparse>(sparse);
    Api::Require(from.rows == to.rows && from.columns == to.columns);
    Api::EnqueueAndWait(Get<Handle>(handle).stream, [&] {
      const Entries entries = NonZeros(from);
      to.count = 0;
      Write(entries, to);
      to.count = entries.size();
    });
  });
}

hipsparseStatus_t hipsparseDenseToSparse_convert(hipsparseHandle_t handle, hipsparseConstDnMatDescr_t dense,
                                                 hipsparseSpMatDescr_t sparse, hipsparseDenseToSparseAlg_t,
                                                 void*) {
  return Api::Call([&] {
    const Dense from = Get<Dense>(dense).Checked();
    const Sparse to = Get<Sparse>(sparse).Checked();
    Api::Require(from.rows == to.rows && from.columns == to.columns);
    Api::Enqueue(Get<Handle>(handle).stream, [=] { Write(NonZeros(from), to); });
  });
}

#define RULES_HIP_CSR2CSC_PARAMETERS                                                                  \
  hipsparseHandle_t handle, int rows, int columns, int count, const void *values, const int *offsets, \
      const int *indices, void *to_values, int *to_offsets, int *to_indices, hipDataType type,        \
      hipsparseAction_t action, hipsparseIndexBase_t base, hipsparseCsr2CscAlg_t

hipsparseStatus_t hipsparseCsr2cscEx2_bufferSize(RULES_HIP_CSR2CSC_PARAMETERS, size_t* size) {
  return NoScratch(size);
}

hipsparseStatus_t hipsparseCsr2cscEx2(RULES_HIP_CSR2CSC_PARAMETERS, void*) {
  return Api::Call([&] {
    const bool numeric = action == HIPSPARSE_ACTION_NUMERIC;
    const Sparse from{HIPSPARSE_FORMAT_CSR,
                      rows,
                      columns,
                      count,
                      {offsets},
                      {indices},
                      numeric ? const_cast<void*>(values) : nullptr,
                      base,
                      type};
    const Sparse to{HIPSPARSE_FORMAT_CSC,          rows, columns, count, {to_indices}, {to_offsets},
                    numeric ? to_values : nullptr, base, type};
    Convert(handle, from.Checked(numeric), to.Checked(numeric));
  });
}

hipsparseStatus_t hipsparseXcoo2csr(hipsparseHandle_t handle, const int* indices, int count, int rows,
                                    int* offsets, hipsparseIndexBase_t base) {
  return Api::Call([&] {
    RequireInts(indices, count), RequireInts(offsets, rows + 1);
    Convert(handle, {HIPSPARSE_FORMAT_COO, rows, 1, count, {indices}, {nullptr}, nullptr, base, HIP_R_32F},
            {HIPSPARSE_FORMAT_CSR, rows, 1, count, {offsets}, {nullptr}, nullptr, base, HIP_R_32F});
  });
}

hipsparseStatus_t hipsparseXcsr2coo(hipsparseHandle_t handle, const int* offsets, int count, int rows,
                                    int* indices, hipsparseIndexBase_t base) {
  return Api::Call([&] {
    RequireInts(indices, count), RequireInts(offsets, rows + 1);
    Convert(handle, {HIPSPARSE_FORMAT_CSR, rows, 1, count, {offsets}, {nullptr}, nullptr, base, HIP_R_32F},
            {HIPSPARSE_FORMAT_COO, rows, 1, count, {indices}, {nullptr}, nullptr, base, HIP_R_32F});
  });
}

hipsparseStatus_t hipsparseCreateIdentityPermutation(hipsparseHandle_t handle, int count, int* order) {
  return Api::Call([&] {
    RequireInts(order, count);
    Api::Enqueue(Get<Handle>(handle).stream, [=] {
      for (int i = 0; i < count; ++i) Indices{order}.Set(i, i);
    });
  });
}

hipsparseStatus_t hipsparseXcoosort_bufferSizeExt(hipsparseHandle_t, int, int, int, const int*, const int*,
                                                  size_t* size) {
  return NoScratch(size);
}

hipsparseStatus_t hipsparseXcoosortByRow(hipsparseHandle_t handle, int rows, int columns, int count,
                                         int* row_indices, int* column_indices, int* order, void*) {
  return SortCoordinates(handle, rows, columns, count, row_indices, column_indices, order);
}

hipsparseStatus_t hipsparseXcoosortByColumn(hipsparseHandle_t handle, int rows, int columns, int count,
                                            int* row_indices, int* column_indices, int* order, void*) {
  return SortCoordinates(handle, columns, rows, count, column_indices, row_indices, order);
}

hipsparseStatus_t hipsparseXcsrsort_bufferSizeExt(hipsparseHandle_t, int, int, int, const int*, const int*,
                                                  size_t* size) {
  return NoScratch(size);
}

hipsparseStatus_t hipsparseXcsrsort(hipsparseHandle_t handle, int rows, int columns, int count,
                                    hipsparseMatDescr_t description, const int* offsets, int* indices,
                                    int* order, void*) {
  return Api::Call([&] {
    Api::Require(description != nullptr);
    Sparse m{HIPSPARSE_FORMAT_CSR,
             rows,
             columns,
             count,
             {offsets},
             {indices},
             order,
             hipsparseGetMatIndexBase(description),
             HIP_R_32I};
    const Sparse from = m.Checked(order != nullptr);
    m.row_indices.data = nullptr;
    Convert(handle, from, m);
  });
}
