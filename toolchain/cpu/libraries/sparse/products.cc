// Products of a sparse matrix or vector with a dense one, and triangular systems. Sums are in double
// precision.
#include <vector>

#include "toolchain/cpu/libraries/sparse/descriptors.h"

using namespace rules_hip::cpu;
using namespace rules_hip::cpu::sparse;

namespace {

void Multiply(Scalar alpha, const Sparse& a, const Dense& b, Scalar beta, const Dense& c) {
  std::vector<Scalar> sums(c.rows * c.columns);
  a.ForEach([&](int64_t row, int64_t inner, int64_t entry) {
    const Scalar value = a.Get(entry);
    for (int64_t column = 0; column < c.columns; ++column) {
      Scalar& sum = sums[row * c.columns + column];
      sum = sum + value * b.Get(inner, column);
    }
  });
  for (int64_t row = 0; row < c.rows; ++row) {
    for (int64_t column = 0; column < c.columns; ++column) {
      const Scalar product = alpha * sums[row * c.columns + column];
      c.Set(row, column, beta.IsZero() ? product : product + beta * c.Get(row, column));
    }
  }
}

// Entries of the other triangle are ignored.
void Solve(Scalar alpha, const Sparse& a, const Dense& x, const Dense& y) {
  const bool lower = a.fill == HIPSPARSE_FILL_MODE_LOWER, unit = a.diagonal == HIPSPARSE_DIAG_TYPE_UNIT;
  std::vector<std::vector<std::pair<int64_t, Scalar>>> others(a.rows);
  std::vector<Scalar> diagonal(a.rows, {unit ? 1.0 : 0.0}), solution(a.rows);
  a.ForEach([&](int64_t row, int64_t column, int64_t entry) {
    if (row == column && !unit) diagonal[row] = a.Get(entry);
    if (lower ? column < row : column > row) others[row].emplace_back(column, a.Get(entry));
  });
  for (int64_t i = 0; i < a.rows; ++i) {
    const int64_t row = lower ? i : a.rows - 1 - i;
    Scalar rest = alpha * x.Get(row);
    for (const auto& [column, value] : others[row]) rest = rest - value * solution[column];
    y.Set(row, 0, solution[row] = rest / diagonal[row]);
  }
}

// For a sparse and a dense vector of one size. `body` gets them and the handle.
template <typename Body>
hipsparseStatus_t WithVectors(hipsparseHandle_t handle, const void* sparse, const void* dense,
                              const Body& body) {
  return Api::Call([&] {
    const Sparse& x = Get<Sparse>(sparse).Checked();
    const Dense& y = Get<Dense>(dense).Checked();
    Api::Require(x.rows == y.rows);
    body(Get<Handle>(handle), x, y);
  });
}

}  // namespace

#define RULES_HIP_SPMM_PARAMETERS                                                                    \
  hipsparseHandle_t handle, hipsparseOperation_t op_a, hipsparseOperation_t op_b, const void *alpha, \
      hipsparseConstSpMatDescr_t sparse, hipsparseConstDnMatDescr_t dense, const void *beta,         \
      hipsparseDnMatDescr_t result, hipDataType type, hipsparseSpMMAlg_t

hipsparseStatus_t hipsparseSpMM_bufferSize(RULES_HIP_SPMM_PARAMETERS, size_t* size) {
  return NoScratch(size);
}
hipsparseStatus_t hipsparseSpMM_preprocess(RULES_HIP_SPMM_PARAMETERS, void*) {
  return HIPSPARSE_STATUS_SUCCESS;
}

hipsparseStatus_t hipsparseSpMM(RULES_HIP_SPMM_PARAMETERS, void*) {
  return Api::Call([&] {
    const Handle& own = Get<Handle>(handle);
    const Sparse a = Get<Sparse>(sparse).Checked().Applied(op_a);
    const Dense b = Get<Dense>(dense).Checked().Applied(op_b), c = Get<Dense>(result).Checked();
    Api::Require(a.rows == c.rows && a.columns == b.rows && b.columns == c.columns);
    Api::Require((a.batches == 1 || a.batches == c.batches) && (b.batches == 1 || b.batches == c.batches));
    Api::Enqueue(own.stream, [=, alpha = own.FactorAt(alpha, type), beta = own.FactorAt(beta, type)] {
      for (int batch = 0; batch < c.batches; ++batch)
        Multiply(alpha.Get(), a[batch], b[batch], beta.Get(), c[batch]);
    });
  });
}

#define RULES_HIP_SPMV_PARAMETERS                                                                     \
  hipsparseHandle_t handle, hipsparseOperation_t op, const void *alpha, hipsparseConstSpMatDescr_t a, \
      hipsparseConstDnVecDescr_t x, const void *beta, hipsparseDnVecDescr_t y, hipDataType type,      \
      hipsparseSpMVAlg_t

hipsparseStatus_t hipsparseSpMV_bufferSize(RULES_HIP_SPMV_PARAMETERS, size_t* size) {
  return NoScratch(size);
}
hipsparseStatus_t hipsparseSpMV_preprocess(RULES_HIP_SPMV_PARAMETERS, void*) {
  return HIPSPARSE_STATUS_SUCCESS;
}

hipsparseStatus_t hipsparseSpMV(RULES_HIP_SPMV_PARAMETERS, void* scratch) {
  return hipsparseSpMM(handle, op, HIPSPARSE_OPERATION_NON_TRANSPOSE, alpha, a, x, beta, y, type,
                       HIPSPARSE_SPMM_ALG_DEFAULT, scratch);
}

// The analysis has nothing to keep.
struct hipsparseSpSVDescr {};

hipsparseStatus_t hipsparseSpSV_createDescr(hipsparseSpSVDescr_t* analysis) {
  return Api::Call([&] { Api::Deref(analysis) = new hipsparseSpSVDescr; });
}

hipsparseStatus_t hipsparseSpSV_destroyDescr(hipsparseSpSVDescr_t analysis) {
  return Api::Call([&] { delete analysis; });
}

#define RULES_HIP_SPSV_PARAMETERS                                                                           \
  hipsparseHandle_t handle, hipsparseOperation_t op, const void *alpha, hipsparseConstSpMatDescr_t sparse,  \
      hipsparseConstDnVecDescr_t right, hipsparseDnVecDescr_t result, hipDataType type, hipsparseSpSVAlg_t, \
      hipsparseSpSVDescr_t

hipsparseStatus_t hipsparseSpSV_bufferSize(RULES_HIP_SPSV_PARAMETERS, size_t* size) {
  return NoScratch(size);
}
hipsparseStatus_t hipsparseSpSV_analysis(RULES_HIP_SPSV_PARAMETERS, void*) {
  return HIPSPARSE_STATUS_SUCCESS;
}

hipsparseStatus_t hipsparseSpSV_solve(RULES_HIP_SPSV_PARAMETERS) {
  return Api::Call([&] {
    const Handle& own = Get<Handle>(handle);
    const Sparse a = Get<Sparse>(sparse).Checked().Applied(op);
    const Dense x = Get<Dense>(right).Checked(), y = Get<Dense>(result).Checked();
    Api::Require(a.rows == a.columns && a.rows == x.rows && a.rows == y.rows);
    Api::Enqueue(own.stream, [=, alpha = own.FactorAt(alpha, type)] { Solve(alpha.Get(), a, x, y); });
  });
}

#define RULES_HIP_SPVV_PARAMETERS                                                       \
  hipsparseHandle_t handle, hipsparseOperation_t op, hipsparseConstSpVecDescr_t sparse, \
      hipsparseConstDnVecDescr_t dense, void *result, hipDataType type

hipsparseStatus_t hipsparseSpVV_bufferSize(RULES_HIP_SPVV_PARAMETERS, size_t* size) {
  return NoScratch(size);
}

hipsparseStatus_t hipsparseSpVV(RULES_HIP_SPVV_PARAMETERS, void*) {
  return WithVectors(handle, sparse, dense, [&](const Handle& own, Sparse x, const Dense& y) {
    Api::RequireRange(result, SizeOf(type));
    x.conjugated = op == HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
    (own.pointer_mode == HIPSPARSE_POINTER_MODE_DEVICE ? Api::Enqueue : Api::EnqueueAndWait)(own.stream, [=] {
      Scalar sum;
      x.ForEach([&](int64_t i, int64_t, int64_t entry) { sum = sum + x.Get(entry) * y.Get(i); });
      Store(type, result, 0, sum);
    });
  });
}

hipsparseStatus_t hipsparseAxpby(hipsparseHandle_t handle, const void* alpha,
                                 hipsparseConstSpVecDescr_t sparse, const void* beta,
                                 hipsparseDnVecDescr_t dense) {
  return WithVectors(handle, sparse, dense, [&](const Handle& own, const Sparse& x, const Dense& y) {
    const hipDataType type = SizeOf(y.type) == 2 ? HIP_R_32F : y.type;
    Api::Enqueue(own.stream, [=, alpha = own.FactorAt(alpha, type), beta = own.FactorAt(beta, type)] {
      double one = 1;
      Multiply(alpha.Get(), x, {1, 1, 1, &one, HIP_R_64F}, beta.Get(), y);
    });
  });
}

hipsparseStatus_t hipsparseGather(hipsparseHandle_t handle, hipsparseConstDnVecDescr_t dense,
                                  hipsparseSpVecDescr_t sparse) {
  return WithVectors(handle, sparse, dense, [](const Handle& own, const Sparse& x, const Dense& y) {
    Api::Enqueue(own.stream,
                 [=] { x.ForEach([&](int64_t i, int64_t, int64_t entry) { x.Set(entry, y.Get(i)); }); });
  });
}

hipsparseStatus_t hipsparseScatter(hipsparseHandle_t handle, hipsparseConstSpVecDescr_t sparse,
                                   hipsparseDnVecDescr_t dense) {
  return WithVectors(handle, sparse, dense, [](const Handle& own, const Sparse& x, const Dense& y) {
    Api::Enqueue(own.stream,
                 [=] { x.ForEach([&](int64_t i, int64_t, int64_t entry) { y.Set(i, 0, x.Get(entry)); }); });
  });
}
