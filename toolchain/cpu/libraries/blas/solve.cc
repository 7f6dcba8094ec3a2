// Linear systems: triangular solves, and batched LU factorisation with its solve and inverse.
#include <algorithm>

#include "toolchain/cpu/libraries/blas/handle.h"

using namespace rules_hip::cpu;
using namespace rules_hip::cpu::blas;

namespace {

enum class Triangle { kLower, kUpper };
enum class Diagonal { kStored, kUnit };

// Replaces b by the x for which t * x = alpha * b.
void SolveTriangular(const Matrix& t, Triangle triangle, Diagonal diagonal, Scalar alpha, const Matrix& b) {
  const auto in_turn = [&](int64_t step) { return triangle == Triangle::kLower ? step : b.rows - 1 - step; };
  for (int64_t j = 0; j < b.columns; ++j) {
    for (int64_t step = 0; step < b.rows; ++step) {
      const int64_t i = in_turn(step);
      if (alpha.IsZero()) {
        b.Set(i, j, {});
        continue;
      }
      Scalar rest = alpha * b.Get(i, j);
      for (int64_t known = 0; known < step; ++known) {
        rest = rest - t.Get(i, in_turn(known)) * b.Get(in_turn(known), j);
      }
      b.Set(i, j, diagonal == Diagonal::kUnit ? rest : rest / t.Get(i, i));
    }
  }
}

void SwapRows(const Matrix& m, int64_t a, int64_t b) {
  for (int64_t j = 0; j < m.columns && a != b; ++j) {
    const Scalar value = m.Get(a, j);
    m.Set(a, j, m.Get(b, j));
    m.Set(b, j, value);
  }
}

// The place, counted from 1, of the first zero on the diagonal; 0 if there is none.
int FirstZeroPivot(const Matrix& lu) {
  for (int i = 0; i < lu.rows; ++i) {
    if (lu.Get(i, i).IsZero()) return i + 1;
  }
  return 0;
}

// `pivots` counts from 1. If it is null, rows stay where they are.
void Factorize(const Matrix& a, int* pivots) {
  if (pivots != nullptr) WillWrite(pivots, a.rows * sizeof *pivots);
  for (int k = 0; k < a.rows; ++k) {
    if (pivots != nullptr) {
      int best = k;
      for (int i = k + 1; i < a.rows; ++i) {
        if (a.Get(i, k).Abs1() > a.Get(best, k).Abs1()) best = i;
      }
      pivots[k] = best + 1;
      SwapRows(a, k, best);
    }
    const Scalar pivot = a.Get(k, k);
    if (pivot.IsZero()) continue;
    for (int i = k + 1; i < a.rows; ++i) a.Set(i, k, a.Get(i, k) / pivot);
    for (int j = k + 1; j < a.rows; ++j) {
      const Scalar above = a.Get(k, j);
      for (int i = k + 1; i < a.rows; ++i) a.Set(i, j, a.Get(i, j) - a.Get(i, k) * above);
    }
  }
}

// `lu` has had its operation applied: if `transposed`, the unit triangle is the upper one.
void SolveFactorized(const Matrix& lu, bool transposed, const int* pivots, const Matrix& b) {
  const int64_t swaps = pivots == nullptr ? 0 : lu.rows;
  WillRead(pivots, swaps * sizeof *pivots);
  for (int64_t k = 0; k < swaps && !transposed; ++k) SwapRows(b, k, pivots[k] - 1);
  SolveTriangular(lu, Triangle::kLower, transposed ? Diagonal::kStored : Diagonal::kUnit, {1}, b);
  SolveTriangular(lu, Triangle::kUpper, transposed ? Diagonal::kUnit : Diagonal::kStored, {1}, b);
  for (int64_t k = swaps - 1; k >= 0 && transposed; --k) SwapRows(b, k, pivots[k] - 1);
}

Batch Matrices(const void* pointers, hipDataType type, int rows, int columns, int leading, int count,
               hipblasOperation_t op = HIPBLAS_OP_N) {
  Api::Require(count >= 0);
  return Batch::Indirect(ColumnMajor(pointers, type, rows, columns, leading, op)).Checked(count);
}

void CheckIntegers(const int* integers, int64_t count) { Checked(Vector(integers, HIP_R_32I, count, 1)); }

template <typename Integer>
Integer* PivotsOf(Integer* pivots, int64_t index, int n) {
  return pivots == nullptr ? nullptr : pivots + index * n;
}

hipblasStatus_t Getrf(hipblasHandle_t h, hipDataType type, int n, const void* a, int lda, int* pivots,
                      int* info, int count) {
  return Api::Call([&] {
    const Handle& handle = GetHandle(h);
    if (pivots != nullptr) CheckIntegers(pivots, int64_t{n} * count);
    CheckIntegers(info, count);
    Api::Enqueue(handle.stream, [=, a = Matrices(a, type, n, n, lda, count)] {
      WillWrite(info, count * sizeof *info);
      for (int i = 0; i < count; ++i) {
        Factorize(a[i], PivotsOf(pivots, i, n));
        info[i] = FirstZeroPivot(a[i]);
      }
    });
  });
}

// Here `info` is on the host: 0, or minus the place of the first bad parameter after the handle.
hipblasStatus_t Getrs(hipblasHandle_t h, hipDataType type, hipblasOperation_t op, int n, int columns,
                      const void* a, int lda, const int* pivots, const void* b, int ldb, int* info,
                      int count) {
  return Api::Call([&] {
    const Handle& handle = GetHandle(h);
    const int least = std::max(1, n);
    Api::Deref(info) = n < 0         ? -2
                       : columns < 0 ? -3
                       : lda < least ? -5
                       : ldb < least ? -8
                       : count < 0   ? -10
                                     : 0;
    Api::Require(*info == 0);
    Api::Enqueue(handle.stream, [=, lu = Matrices(a, type, n, n, lda, count, op),
                                 b = Matrices(b, type, n, columns, ldb, count)] {
      for (int i = 0; i < count; ++i)
        SolveFactorized(lu[i], op != HIPBLAS_OP_N, PivotsOf(pivots, i, n), b[i]);
    });
  });
}

hipblasStatus_t Getri(hipblasHandle_t h, hipDataType type, int n, const void* a, int lda, const int* pivots,
                      const void* c, int ldc, int* info, int count) {
  return Api::Call([&] {
    const Handle& handle = GetHandle(h);
    CheckIntegers(info, count);
    Api::Enqueue(handle.stream,
                 [=, lu = Matrices(a, type, n, n, lda, count), c = Matrices(c, type, n, n, ldc, count)] {
                   WillWrite(info, count * sizeof *info);
                   for (int index = 0; index < count; ++index) {
                     info[index] = FirstZeroPivot(lu[index]);
                     if (info[index] != 0) continue;
                     const Matrix inverse = c[index];
                     for (int j = 0; j < n; ++j) {
                       for (int i = 0; i < n; ++i) inverse.Set(i, j, {i == j ? 1.0 : 0.0});
                     }
                     SolveFactorized(lu[index], /*transposed=*/false, PivotsOf(pivots, index, n), inverse);
                   }
                 });
  });
}

struct TrsmForm {
  hipblasSideMode_t side;
  hipblasFillMode_t fill;
  hipblasOperation_t op;
  hipblasDiagType_t diagonal;
};

hipblasStatus_t Trsm(hipblasHandle_t h, hipDataType type, TrsmForm form, int m, int n, const void* alpha,
                     const void* a, int lda, const void* b, int ldb, bool indirect, int count) {
  return Api::Call([&] {
    const Handle& handle = GetHandle(h);
    Api::Require(count >= 0 && form.side != HIPBLAS_SIDE_BOTH && form.fill != HIPBLAS_FILL_MODE_FULL);
    // x * t = b is the transpose of a system with t on the left.
    const bool right = form.side == HIPBLAS_SIDE_RIGHT;
    const auto operand = [&](const Matrix& stored) {
      const Matrix matrix = right ? stored.Transposed() : stored;
      return Batch((indirect ? Batch::Indirect(matrix) : Batch(matrix)).Checked(count));
    };
    const bool flipped = right != (form.op != HIPBLAS_OP_N);
    const Triangle triangle =
        (form.fill == HIPBLAS_FILL_MODE_LOWER) != flipped ? Triangle::kLower : Triangle::kUpper;
    const Diagonal diagonal = form.diagonal == HIPBLAS_DIAG_UNIT ? Diagonal::kUnit : Diagonal::kStored;
    const int order = right ? n : m;
    Api::Enqueue(handle.stream, [=, alpha = handle.FactorAt(alpha, type),
                                 t = operand(ColumnMajor(a, type, order, order, lda, form.op)),
                                 b = operand(ColumnMajor(b, type, m, n, ldb))] {
      for (int i = 0; i < count; ++i) SolveTriangular(t[i], triangle, diagonal, alpha.Get(), b[i]);
    });
  });
}

}  // namespace

#define RULES_HIP_SOLVERS(P, T, type)                                                                        \
  hipblasStatus_t hipblas##P##getrfBatched(hipblasHandle_t h, int n, T* const a[], int lda, int* pivots,     \
                                           int* info, int count) {                                           \
    return Getrf(h, type, n, a, lda, pivots, info, count);                                                   \
  }                                                                                                          \
  hipblasStatus_t hipblas##P##getrsBatched(hipblasHandle_t h, hipblasOperation_t op, int n, int columns,     \
                                           T* const a[], int lda, const int* pivots, T* const b[], int ldb,  \
                                           int* info, int count) {                                           \
    return Getrs(h, type, op, n, columns, a, lda, pivots, b, ldb, info, count);                              \
  }                                                                                                          \
  hipblasStatus_t hipblas##P##getriBatched(hipblasHandle_t h, int n, T* const a[], int lda, int* pivots,     \
                                           T* const c[], int ldc, int* info, int count) {                    \
    return Getri(h, type, n, a, lda, pivots, c, ldc, info, count);                                           \
  }                                                                                                          \
  hipblasStatus_t hipblas##P##trsm(hipblasHandle_t h, hipblasSideMode_t side, hipblasFillMode_t fill,        \
                                   hipblasOperation_t op, hipblasDiagType_t diagonal, int m, int n,          \
                                   const T* alpha, const T* a, int lda, T* b, int ldb) {                     \
    return Trsm(h, type, {side, fill, op, diagonal}, m, n, alpha, a, lda, b, ldb, /*indirect=*/false, 1);    \
  }                                                                                                          \
  hipblasStatus_t hipblas##P##trsmBatched(hipblasHandle_t h, hipblasSideMode_t side, hipblasFillMode_t fill, \
                                          hipblasOperation_t op, hipblasDiagType_t diagonal, int m, int n,   \
                                          const T* alpha, const T* const a[], int lda, T* const b[],         \
                                          int ldb, int count) {                                              \
    return Trsm(h, type, {side, fill, op, diagonal}, m, n, alpha, a, lda, b, ldb, /*indirect=*/true, count); \
  }
RULES_HIP_PRECISIONS(RULES_HIP_SOLVERS)
