// Making, reading, changing and destroying the handle and the descriptors.
#include <cstring>

#include "toolchain/cpu/libraries/sparse/descriptors.h"

using namespace rules_hip::cpu::sparse;

namespace {

// The descriptor of the functions that came before the generic ones.
struct Description {
  hipsparseMatrixType_t type = HIPSPARSE_MATRIX_TYPE_GENERAL;
  hipsparseFillMode_t fill = HIPSPARSE_FILL_MODE_LOWER;
  hipsparseDiagType_t diagonal = HIPSPARSE_DIAG_TYPE_NON_UNIT;
  hipsparseIndexBase_t base = HIPSPARSE_INDEX_BASE_ZERO;
};

template <typename Opaque, typename T>
hipsparseStatus_t Create(Opaque* out, const T& object, bool valid = true) {
  return Api::Call([&] {
    Api::Require(valid && out != nullptr);
    *out = static_cast<Opaque>(static_cast<void*>(new T(object)));
  });
}

template <typename Opaque>
hipsparseStatus_t CreateSparse(Opaque* out, const Sparse& m) {
  return Create(out, m, m.rows >= 0 && m.columns >= 0 && m.count >= 0 && static_cast<unsigned>(m.base) <= 1);
}

template <typename Opaque>
hipsparseStatus_t CreateDense(Opaque* out, const Dense& m) {
  return Create(
      out, m,
      m.rows >= 0 && m.columns >= 0 && m.leading >= (m.order == HIPSPARSE_ORDER_ROW ? m.columns : m.rows));
}

template <typename T, typename Body>
hipsparseStatus_t With(const void* object, const Body& body) {
  return Api::Call([&] { body(Get<T>(object)); });
}

template <typename T, typename V>
void Give(T* out, V value) {
  if (out != nullptr) *out = value;
}

template <typename Void>
void Give(Void** out, const Indices& indices) {
  Give(out, const_cast<void*>(indices.data));
}

void* AttributeOf(Sparse& m, hipsparseSpMatAttribute_t attribute, const void* data, size_t size) {
  Api::Require(data != nullptr && size == sizeof m.fill);
  return attribute == HIPSPARSE_SPMAT_FILL_MODE ? static_cast<void*>(&m.fill) : &m.diagonal;
}

}  // namespace

#define RULES_HIP_DESTROY(name, Opaque, T)                                                           \
  hipsparseStatus_t name(Opaque object) {                                                            \
    return delete static_cast<const T*>(static_cast<const void*>(object)), HIPSPARSE_STATUS_SUCCESS; \
  }
RULES_HIP_DESTROY(hipsparseDestroy, hipsparseHandle_t, Handle)
RULES_HIP_DESTROY(hipsparseDestroyMatDescr, hipsparseMatDescr_t, Description)
RULES_HIP_DESTROY(hipsparseDestroySpMat, hipsparseConstSpMatDescr_t, Sparse)
RULES_HIP_DESTROY(hipsparseDestroySpVec, hipsparseConstSpVecDescr_t, Sparse)
RULES_HIP_DESTROY(hipsparseDestroyDnMat, hipsparseConstDnMatDescr_t, Dense)
RULES_HIP_DESTROY(hipsparseDestroyDnVec, hipsparseConstDnVecDescr_t, Dense)

#define RULES_HIP_SET(name, Opaque, T, Value, field)        \
  hipsparseStatus_t name(Opaque object, Value value) {      \
    return With<T>(object, [&](T& t) { t.field = value; }); \
  }
#define RULES_HIP_GET(name, Opaque, T, Value, field)                    \
  hipsparseStatus_t name(Opaque object, Value* value) {                 \
    return With<T>(object, [&](T& t) { Api::Deref(value) = t.field; }); \
  }

hipsparseStatus_t hipsparseCreate(hipsparseHandle_t* handle) { return Create(handle, Handle()); }
RULES_HIP_SET(hipsparseSetStream, hipsparseHandle_t, Handle, hipStream_t, stream)
RULES_HIP_GET(hipsparseGetStream, hipsparseHandle_t, Handle, hipStream_t, stream)
RULES_HIP_SET(hipsparseSetPointerMode, hipsparseHandle_t, Handle, hipsparsePointerMode_t, pointer_mode)
RULES_HIP_GET(hipsparseGetPointerMode, hipsparseHandle_t, Handle, hipsparsePointerMode_t, pointer_mode)

hipsparseStatus_t hipsparseGetVersion(hipsparseHandle_t, int* version) {
  return Api::Call([&] {
    Api::Deref(version) =
        hipsparseVersionMajor * 100000 + hipsparseVersionMinor * 100 + hipsparseVersionPatch;
  });
}

const char* hipsparseGetErrorName(hipsparseStatus_t status) {
  switch (status) {
#define RULES_HIP_ENUMERATOR(name) \
  case name:                       \
    return #name;
#include "toolchain/cpu/libraries/sparse/status_names.inc"
  }
  return "unrecognized error code";
}

const char* hipsparseGetErrorString(hipsparseStatus_t status) { return hipsparseGetErrorName(status); }

hipsparseStatus_t hipsparseCreateMatDescr(hipsparseMatDescr_t* description) {
  return Create(description, Description());
}
#define RULES_HIP_DESCRIBE(Name, Value, field)                                         \
  RULES_HIP_SET(hipsparseSetMat##Name, hipsparseMatDescr_t, Description, Value, field) \
  Value hipsparseGetMat##Name(hipsparseMatDescr_t object) { return static_cast<Description*>(object)->field; }
RULES_HIP_DESCRIBE(Type, hipsparseMatrixType_t, type)
RULES_HIP_DESCRIBE(FillMode, hipsparseFillMode_t, fill)
RULES_HIP_DESCRIBE(DiagType, hipsparseDiagType_t, diagonal)
RULES_HIP_DESCRIBE(IndexBase, hipsparseIndexBase_t, base)

// Each function that makes or reads a generic descriptor has a twin for constant data.
#define RULES_HIP_GENERIC(Const, Void)                                                                      \
  hipsparseStatus_t hipsparseCreate##Const##Csr(                                                            \
      hipsparse##Const##SpMatDescr_t* out, int64_t rows, int64_t columns, int64_t count, Void* offsets,     \
      Void* indices, Void* values, hipsparseIndexType_t offset_type, hipsparseIndexType_t index_type,       \
      hipsparseIndexBase_t base, hipDataType type) {                                                        \
    return CreateSparse(out, {HIPSPARSE_FORMAT_CSR,                                                         \
                              rows,                                                                         \
                              columns,                                                                      \
                              count,                                                                        \
                              {offsets, offset_type},                                                       \
                              {indices, index_type},                                                        \
                              const_cast<void*>(values),                                                    \
                              base,                                                                         \
                              type});                                                                       \
  }                                                                                                         \
  hipsparseStatus_t hipsparseCreate##Const##Csc(                                                            \
      hipsparse##Const##SpMatDescr_t* out, int64_t rows, int64_t columns, int64_t count, Void* offsets,     \
      Void* indices, Void* values, hipsparseIndexType_t offset_type, hipsparseIndexType_t index_type,       \
      hipsparseIndexBase_t base, hipDataType type) {                                                        \
    return CreateSparse(out, {HIPSPARSE_FORMAT_CSC,                                                         \
                              rows,                                                                         \
                              columns,                                                                      \
                              count,                                                                        \
                              {indices, index_type},                                                        \
                              {offsets, offset_type},                                                       \
                              const_cast<void*>(values),                                                    \
                              base,                                                                         \
                              type});                                                                       \
  }                                                                                                         \
  hipsparseStatus_t hipsparseCreate##Const##Coo(                                                            \
      hipsparse##Const##SpMatDescr_t* out, int64_t rows, int64_t columns, int64_t count, Void* row_indices, \
      Void* column_indices, Void* values, hipsparseIndexType_t index_type, hipsparseIndexBase_t base,       \
      hipDataType type) {                                                                                   \
    return CreateSparse(out, {HIPSPARSE_FORMAT_COO,                                                         \
                              rows,                                                                         \
                              columns,                                                                      \
                              count,                                                                        \
                              {row_indices, index_type},                                                    \
                              {column_indices, index_type},                                                 \
                              const_cast<void*>(values),                                                    \
                              base,                                                                         \
                              type});                                                                       \
  }                                                                                                         \
  hipsparseStatus_t hipsparseCreate##Const##SpVec(                                                          \
      hipsparse##Const##SpVecDescr_t* out, int64_t size, int64_t count, Void* indices, Void* values,        \
      hipsparseIndexType_t index_type, hipsparseIndexBase_t base, hipDataType type) {                       \
    return CreateSparse(out, {HIPSPARSE_FORMAT_COO,                                                         \
                              size,                                                                         \
                              1,                                                                            \
                              count,                                                                        \
                              {indices, index_type},                                                        \
                              {nullptr},                                                                    \
                              const_cast<void*>(values),                                                    \
                              base,                                                                         \
                              type});                                                                       \
  }                                                                                                         \
  hipsparseStatus_t hipsparseCreate##Const##DnMat(hipsparse##Const##DnMatDescr_t* out, int64_t rows,        \
                                                  int64_t columns, int64_t leading, Void* values,           \
                                                  hipDataType type, hipsparseOrder_t order) {               \
    return CreateDense(out, {rows, columns, leading, const_cast<void*>(values), type, order});              \
  }                                                                                                         \
  hipsparseStatus_t hipsparseCreate##Const##DnVec(hipsparse##Const##DnVecDescr_t* out, int64_t size,        \
                                                  Void* values, hipDataType type) {                         \
    return CreateDense(out, {size, 1, size, const_cast<void*>(values), type});                              \
  }                                                                                                         \
  hipsparseStatus_t hipsparse##Const##CsrGet(                                                               \
      hipsparse##Const##SpMatDescr_t object, int64_t* rows, int64_t* columns, int64_t* count,               \
      Void** offsets, Void** indices, Void** values, hipsparseIndexType_t* offset_type,                     \
      hipsparseIndexType_t* index_type, hipsparseIndexBase_t* base, hipDataType* type) {                    \
    return With<Sparse>(object, [&](const Sparse& m) {                                                      \
      Api::Require(m.format == HIPSPARSE_FORMAT_CSR);                                                       \
      Give(rows, m.rows), Give(columns, m.columns), Give(count, m.count), Give(values, m.values);           \
      Give(offsets, m.row_indices), Give(offset_type, m.row_indices.type), Give(base, m.base);              \
      Give(indices, m.column_indices), Give(index_type, m.column_indices.type), Give(type, m.type);         \
    });                                                                                                     \
  }                                                                                                         \
  hipsparseStatus_t hipsparse##Const##DnMatGet(hipsparse##Const##DnMatDescr_t object, int64_t* rows,        \
                                               int64_t* columns, int64_t* leading, Void** values,           \
                                               hipDataType* type, hipsparseOrder_t* order) {                \
    return With<Dense>(object, [&](const Dense& m) {                                                        \
      Give(rows, m.rows), Give(columns, m.columns), Give(leading, m.leading);                               \
      Give(values, m.values), Give(type, m.type), Give(order, m.order);                                     \
    });                                                                                                     \
  }                                                                                                         \
  hipsparseStatus_t hipsparse##Const##DnVecGet(hipsparse##Const##DnVecDescr_t object, int64_t* size,        \
                                               Void** values, hipDataType* type) {                          \
    return hipsparse##Const##DnMatGet(object, size, nullptr, nullptr, values, type, nullptr);               \
  }                                                                                                         \
  RULES_HIP_GET(hipsparse##Const##SpMatGetValues, hipsparse##Const##SpMatDescr_t, Sparse, Void*, values)    \
  RULES_HIP_GET(hipsparse##Const##SpVecGetValues, hipsparse##Const##SpVecDescr_t, Sparse, Void*, values)    \
  RULES_HIP_GET(hipsparse##Const##DnMatGetValues, hipsparse##Const##DnMatDescr_t, Dense, Void*, values)     \
  RULES_HIP_GET(hipsparse##Const##DnVecGetValues, hipsparse##Const##DnVecDescr_t, Dense, Void*, values)
RULES_HIP_GENERIC(, void)
RULES_HIP_GENERIC(Const, const void)

RULES_HIP_SET(hipsparseSpMatSetValues, hipsparseSpMatDescr_t, Sparse, void*, values)
RULES_HIP_SET(hipsparseSpVecSetValues, hipsparseSpVecDescr_t, Sparse, void*, values)
RULES_HIP_SET(hipsparseDnMatSetValues, hipsparseDnMatDescr_t, Dense, void*, values)
RULES_HIP_SET(hipsparseDnVecSetValues, hipsparseDnVecDescr_t, Dense, void*, values)
RULES_HIP_GET(hipsparseSpMatGetFormat, hipsparseConstSpMatDescr_t, Sparse, hipsparseFormat_t, format)
RULES_HIP_GET(hipsparseSpMatGetIndexBase, hipsparseConstSpMatDescr_t, Sparse, hipsparseIndexBase_t, base)
RULES_HIP_GET(hipsparseSpMatGetStridedBatch, hipsparseConstSpMatDescr_t, Sparse, int, batches)

hipsparseStatus_t hipsparseSpMatGetSize(hipsparseConstSpMatDescr_t object, int64_t* rows, int64_t* columns,
                                        int64_t* count) {
  return With<Sparse>(
      object, [&](const Sparse& m) { Give(rows, m.rows), Give(columns, m.columns), Give(count, m.count); });
}

hipsparseStatus_t hipsparseCooSetPointers(hipsparseSpMatDescr_t object, void* rows, void* columns,
                                          void* values) {
  return With<Sparse>(object, [&](Sparse& m) {
    m.row_indices.data = rows, m.column_indices.data = columns, m.values = values;
  });
}

hipsparseStatus_t hipsparseCsrSetPointers(hipsparseSpMatDescr_t object, void* offsets, void* indices,
                                          void* values) {
  return hipsparseCooSetPointers(object, offsets, indices, values);
}

hipsparseStatus_t hipsparseCscSetPointers(hipsparseSpMatDescr_t object, void* offsets, void* indices,
                                          void* values) {
  return hipsparseCooSetPointers(object, indices, offsets, values);
}

hipsparseStatus_t hipsparseCsrSetStridedBatch(hipsparseSpMatDescr_t object, int batches, int64_t offsets,
                                              int64_t entries) {
  return With<Sparse>(object, [&](Sparse& m) {
    Api::Require(batches > 0 && offsets >= 0 && entries >= 0);
    m.batches = batches, m.offsets_stride = offsets, m.entries_stride = entries;
  });
}

hipsparseStatus_t hipsparseCooSetStridedBatch(hipsparseSpMatDescr_t object, int batches, int64_t stride) {
  return hipsparseCsrSetStridedBatch(object, batches, 0, stride);
}

hipsparseStatus_t hipsparseDnMatSetStridedBatch(hipsparseDnMatDescr_t object, int batches, int64_t stride) {
  return With<Dense>(object, [&](Dense& m) {
    Api::Require(batches > 0 && stride >= 0);
    m.batches = batches, m.batch_stride = stride;
  });
}

hipsparseStatus_t hipsparseSpMatSetAttribute(hipsparseSpMatDescr_t object,
                                             hipsparseSpMatAttribute_t attribute, const void* data,
                                             size_t size) {
  return With<Sparse>(object,
                      [&](Sparse& m) { std::memcpy(AttributeOf(m, attribute, data, size), data, size); });
}

hipsparseStatus_t hipsparseSpMatGetAttribute(hipsparseConstSpMatDescr_t object,
                                             hipsparseSpMatAttribute_t attribute, void* data, size_t size) {
  return With<Sparse>(object,
                      [&](Sparse& m) { std::memcpy(data, AttributeOf(m, attribute, data, size), size); });
}
