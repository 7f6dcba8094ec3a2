// The routines that are a matrix product: gemm in all its forms, gemv and ger; and geam, a matrix sum.
#include "toolchain/cpu/libraries/blas/handle.h"
#include "toolchain/cpu/libraries/blas/product.h"

using namespace rules_hip::cpu;
using namespace rules_hip::cpu::blas;

namespace {

// How the matrices of a call are given: one stride for each operand, or arrays of pointers.
struct Batching {
  int count = 1;
  bool indirect = false;
  int64_t strides[3] = {};

  Batch Operand(int which, const Matrix& first) const {
    return indirect ? Batch::Indirect(first) : Batch(first, strides[which]);
  }
};

Batching Pointers(int count) { return {count, true}; }
Batching Strides(int count, int64_t a, int64_t b, int64_t c) { return {count, false, {a, b, c}}; }

// c = alpha * a * b + beta * c. What a zero multiplies is not read, so it may hold NaNs.
void EnqueueProduct(const Handle& handle, Factor alpha, const Matrix& first_a, const Matrix& first_b,
                    Factor beta, const Matrix& first_c, const Batching& batching) {
  const int count = batching.count;
  Api::Require(count >= 0);
  if (count == 0 || first_c.IsEmpty()) return;
  const int read = alpha.IsKnownZero() ? 0 : count;
  Api::Enqueue(handle.stream, [=, a = batching.Operand(0, first_a).Checked(read),
                               b = batching.Operand(1, first_b).Checked(read),
                               c = batching.Operand(2, first_c).Checked(count)] {
    const Scalar product_factor = alpha.Get();
    const Scalar old_factor = beta.Get();
    Multiply(a, b, count, product_factor.IsZero(), [&](int64_t index, int64_t i, int64_t j, Scalar sum) {
      const Matrix out = c[index];
      out.Set(i, j, product_factor * sum + (old_factor.IsZero() ? Scalar{} : old_factor * out.Get(i, j)));
    });
  });
}

struct Types {
  hipDataType a, b, c, factor;
};

Types Uniform(hipDataType type) { return {type, type, type, type}; }

// Accepts the mixtures that rocBLAS does, so that a call which a GPU refuses is refused here too.
Types Mixed(hipDataType a, hipDataType b, hipDataType c, hipblasComputeType_t compute) {
  hipDataType sum = HIP_R_32F;
  if (compute == HIPBLAS_COMPUTE_16F || compute == HIPBLAS_COMPUTE_16F_PEDANTIC) sum = HIP_R_16F;
  if (compute == HIPBLAS_COMPUTE_64F || compute == HIPBLAS_COMPUTE_64F_PEDANTIC) sum = HIP_R_64F;
  if (compute == HIPBLAS_COMPUTE_32I || compute == HIPBLAS_COMPUTE_32I_PEDANTIC) sum = HIP_R_32I;
  const bool uniform = a == c && RealType(a) == sum && sum != HIP_R_32I;
  const bool widened = (a == HIP_R_16F || a == HIP_R_16BF) && sum == HIP_R_32F && (c == a || c == sum);
  const bool integer = a == HIP_R_8I && sum == HIP_R_32I && c == sum;
  Api::Require(a == b && (uniform || widened || integer), HIPBLAS_STATUS_NOT_SUPPORTED);
  return {a, b, c, uniform ? a : sum};
}

struct GemmShape {
  hipblasOperation_t op_a, op_b;
  int m, n, k, lda, ldb, ldc;
};

void Gemm(hipblasHandle_t h, const GemmShape& s, const Types& types, const void* alpha, const void* a,
          const void* b, const void* beta, const void* c, const Batching& batching) {
  const Handle& handle = GetHandle(h);
  EnqueueProduct(handle, handle.FactorAt(alpha, types.factor),
                 ColumnMajor(a, types.a, s.m, s.k, s.lda, s.op_a),
                 ColumnMajor(b, types.b, s.k, s.n, s.ldb, s.op_b), handle.FactorAt(beta, types.factor),
                 ColumnMajor(c, types.c, s.m, s.n, s.ldc), batching);
}

hipblasStatus_t Gemv(hipblasHandle_t h, hipDataType type, hipblasOperation_t op, int m, int n,
                     const void* alpha, const void* a, int lda, const void* x, int incx, const void* beta,
                     const void* y, int incy, const Batching& batching) {
  return Api::Call([&] {
    const Handle& handle = GetHandle(h);
    Api::Require(incx != 0 && incy != 0);
    const Matrix matrix = Apply(op, ColumnMajor(a, type, m, n, lda));
    if (matrix.IsEmpty()) return;
    EnqueueProduct(handle, handle.FactorAt(alpha, type), matrix, Vector(x, type, matrix.columns, incx),
                   handle.FactorAt(beta, type), Vector(y, type, matrix.rows, incy), batching);
  });
}

hipblasStatus_t Ger(hipblasHandle_t h, hipDataType type, bool conjugate, int m, int n, const void* alpha,
                    const void* x, int incx, const void* y, int incy, void* a, int lda) {
  return Api::Call([&] {
    const Handle& handle = GetHandle(h);
    Api::Require(incx != 0 && incy != 0);
    EnqueueProduct(handle, handle.FactorAt(alpha, type), Vector(x, type, m, incx),
                   Vector(y, type, n, incy).Transposed(conjugate), Factor(1), ColumnMajor(a, type, m, n, lda),
                   {});
  });
}

// One term of a sum of matrices. It is not read if its factor is 0.
struct Term {
  Term(Factor factor, const Matrix& matrix) : factor(factor), matrix(matrix) {
    if (!factor.IsKnownZero()) Checked(matrix);
  }
  Scalar Get(int64_t i, int64_t j) const {
    const Scalar f = factor.Get();
    return f.IsZero() ? f : f * matrix.Get(i, j);
  }

  Factor factor;
  Matrix matrix;
};

hipblasStatus_t Geam(hipblasHandle_t h, hipDataType type, const GemmShape& s, const void* alpha,
                     const void* a, const void* beta, const void* b, void* c) {
  return Api::Call([&] {
    const Handle& handle = GetHandle(h);
    Api::Require((a != c || (s.op_a == HIPBLAS_OP_N && s.lda == s.ldc)) &&
                 (b != c || (s.op_b == HIPBLAS_OP_N && s.ldb == s.ldc)));
    const Term first(handle.FactorAt(alpha, type), ColumnMajor(a, type, s.m, s.n, s.lda, s.op_a));
    const Term second(handle.FactorAt(beta, type), ColumnMajor(b, type, s.m, s.n, s.ldb, s.op_b));
    Api::Enqueue(handle.stream, [=, out = Checked(ColumnMajor(c, type, s.m, s.n, s.ldc))] {
      for (int64_t j = 0; j < out.columns; ++j) {
        for (int64_t i = 0; i < out.rows; ++i) out.Set(i, j, first.Get(i, j) + second.Get(i, j));
      }
    });
  });
}

}  // namespace

// Every form of gemm starts with these parameters, and names the rest as RULES_HIP_GEMM_BODY expects.
#define RULES_HIP_GEMM_HEAD \
  hipblasHandle_t h, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k
#define RULES_HIP_GEMM_BODY(types, batching) \
  Api::Call([&] { Gemm(h, {op_a, op_b, m, n, k, lda, ldb, ldc}, types, alpha, a, b, beta, c, batching); })

#define RULES_HIP_GEMM(P, T, type)                                                                           \
  hipblasStatus_t hipblas##P##gemm(RULES_HIP_GEMM_HEAD, const T* alpha, const T* a, int lda, const T* b,     \
                                   int ldb, const T* beta, T* c, int ldc) {                                  \
    return RULES_HIP_GEMM_BODY(Uniform(type), Batching());                                                   \
  }                                                                                                          \
  hipblasStatus_t hipblas##P##gemmBatched(RULES_HIP_GEMM_HEAD, const T* alpha, const T* const a[], int lda,  \
                                          const T* const b[], int ldb, const T* beta, T* const c[], int ldc, \
                                          int count) {                                                       \
    return RULES_HIP_GEMM_BODY(Uniform(type), Pointers(count));                                              \
  }                                                                                                          \
  hipblasStatus_t hipblas##P##gemmStridedBatched(                                                            \
      RULES_HIP_GEMM_HEAD, const T* alpha, const T* a, int lda, long long a_stride, const T* b, int ldb,     \
      long long b_stride, const T* beta, T* c, int ldc, long long c_stride, int count) {                     \
    return RULES_HIP_GEMM_BODY(Uniform(type), Strides(count, a_stride, b_stride, c_stride));                 \
  }
RULES_HIP_PRECISIONS(RULES_HIP_GEMM)
RULES_HIP_GEMM(H, hipblasHalf, HIP_R_16F)

hipblasStatus_t hipblasGemmEx(RULES_HIP_GEMM_HEAD, const void* alpha, const void* a, hipDataType a_type,
                              int lda, const void* b, hipDataType b_type, int ldb, const void* beta, void* c,
                              hipDataType c_type, int ldc, hipblasComputeType_t compute, hipblasGemmAlgo_t) {
  return RULES_HIP_GEMM_BODY(Mixed(a_type, b_type, c_type, compute), Batching());
}

hipblasStatus_t hipblasGemmBatchedEx(RULES_HIP_GEMM_HEAD, const void* alpha, const void* a[],
                                     hipDataType a_type, int lda, const void* b[], hipDataType b_type,
                                     int ldb, const void* beta, void* c[], hipDataType c_type, int ldc,
                                     int count, hipblasComputeType_t compute, hipblasGemmAlgo_t) {
  return RULES_HIP_GEMM_BODY(Mixed(a_type, b_type, c_type, compute), Pointers(count));
}

hipblasStatus_t hipblasGemmStridedBatchedEx(RULES_HIP_GEMM_HEAD, const void* alpha, const void* a,
                                            hipDataType a_type, int lda, hipblasStride a_stride,
                                            const void* b, hipDataType b_type, int ldb,
                                            hipblasStride b_stride, const void* beta, void* c,
                                            hipDataType c_type, int ldc, hipblasStride c_stride, int count,
                                            hipblasComputeType_t compute, hipblasGemmAlgo_t) {
  return RULES_HIP_GEMM_BODY(Mixed(a_type, b_type, c_type, compute),
                             Strides(count, a_stride, b_stride, c_stride));
}

#define RULES_HIP_GEMV_AND_GEAM(P, T, type)                                                                \
  hipblasStatus_t hipblas##P##gemv(hipblasHandle_t h, hipblasOperation_t op, int m, int n, const T* alpha, \
                                   const T* a, int lda, const T* x, int incx, const T* beta, T* y,         \
                                   int incy) {                                                             \
    return Gemv(h, type, op, m, n, alpha, a, lda, x, incx, beta, y, incy, {});                             \
  }                                                                                                        \
  hipblasStatus_t hipblas##P##gemvBatched(hipblasHandle_t h, hipblasOperation_t op, int m, int n,          \
                                          const T* alpha, const T* const a[], int lda, const T* const x[], \
                                          int incx, const T* beta, T* const y[], int incy, int count) {    \
    return Gemv(h, type, op, m, n, alpha, a, lda, x, incx, beta, y, incy, Pointers(count));                \
  }                                                                                                        \
  hipblasStatus_t hipblas##P##gemvStridedBatched(                                                          \
      hipblasHandle_t h, hipblasOperation_t op, int m, int n, const T* alpha, const T* a, int lda,         \
      hipblasStride a_stride, const T* x, int incx, hipblasStride x_stride, const T* beta, T* y, int incy, \
      hipblasStride y_stride, int count) {                                                                 \
    return Gemv(h, type, op, m, n, alpha, a, lda, x, incx, beta, y, incy,                                  \
                Strides(count, a_stride, x_stride, y_stride));                                             \
  }                                                                                                        \
  hipblasStatus_t hipblas##P##geam(hipblasHandle_t h, hipblasOperation_t op_a, hipblasOperation_t op_b,    \
                                   int m, int n, const T* alpha, const T* a, int lda, const T* beta,       \
                                   const T* b, int ldb, T* c, int ldc) {                                   \
    return Geam(h, type, {op_a, op_b, m, n, 0, lda, ldb, ldc}, alpha, a, beta, b, c);                      \
  }
RULES_HIP_PRECISIONS(RULES_HIP_GEMV_AND_GEAM)

#define RULES_HIP_GER(name, T, type, conjugate)                                                           \
  hipblasStatus_t name(hipblasHandle_t h, int m, int n, const T* alpha, const T* x, int incx, const T* y, \
                       int incy, T* a, int lda) {                                                         \
    return Ger(h, type, conjugate, m, n, alpha, x, incx, y, incy, a, lda);                                \
  }
RULES_HIP_GER(hipblasSger, float, HIP_R_32F, false)
RULES_HIP_GER(hipblasDger, double, HIP_R_64F, false)
RULES_HIP_GER(hipblasCgeru, hipComplex, HIP_C_32F, false)
RULES_HIP_GER(hipblasCgerc, hipComplex, HIP_C_32F, true)
RULES_HIP_GER(hipblasZgeru, hipDoubleComplex, HIP_C_64F, false)
RULES_HIP_GER(hipblasZgerc, hipDoubleComplex, HIP_C_64F, true)
