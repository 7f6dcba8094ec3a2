// Level 1: operations on vectors.
#include <algorithm>

#include "toolchain/cpu/libraries/blas/handle.h"

using namespace rules_hip::cpu;
using namespace rules_hip::cpu::blas;

namespace {

// A vector as the caller gives it.
struct Strided {
  const void* data;
  hipDataType type;
  int increment;

  Matrix Of(int size) const { return Checked(Vector(data, type, size, increment)); }
  // Routines on one vector take an increment below 1 to mean that it is empty.
  Matrix Alone(int size) const { return Of(increment > 0 ? size : 0); }
};

hipblasStatus_t Axpy(hipblasHandle_t h, int n, const void* alpha, hipDataType alpha_type, Strided x,
                     Strided y) {
  return Api::Call([&] {
    const Handle& handle = GetHandle(h);
    Api::Enqueue(handle.stream, [alpha = handle.FactorAt(alpha, alpha_type), x = x.Of(n), y = y.Of(n)] {
      const Scalar a = alpha.Get();
      for (int64_t i = 0; i < x.rows && !a.IsZero(); ++i) y.Set(i, 0, a * x.Get(i) + y.Get(i));
    });
  });
}

hipblasStatus_t Scale(hipblasHandle_t h, int n, const void* alpha, hipDataType alpha_type, Strided x) {
  return Api::Call([&] {
    const Handle& handle = GetHandle(h);
    Api::Enqueue(handle.stream, [alpha = handle.FactorAt(alpha, alpha_type), x = x.Alone(n)] {
      const Scalar a = alpha.Get();
      for (int64_t i = 0; i < x.rows; ++i) x.Set(i, 0, a * x.Get(i));
    });
  });
}

hipblasStatus_t Copy(hipblasHandle_t h, int n, Strided x, Strided y, bool swap) {
  return Api::Call([&] {
    Api::Enqueue(GetHandle(h).stream, [swap, size = SizeOf(x.type), x = x.Of(n), y = y.Of(n)] {
      // As bytes, since a conversion would change a NaN's payload.
      for (int64_t i = 0; i < x.rows; ++i) {
        char* from = static_cast<char*>(x.data) + x.Index(i, 0) * size;
        char* to = static_cast<char*>(y.data) + y.Index(i, 0) * size;
        swap ? WillWrite(from, size) : WillRead(from, size);
        WillWrite(to, size);
        swap ? std::swap_ranges(from, from + size, to) : std::copy_n(from, size, to);
      }
    });
  });
}

hipblasStatus_t Dot(hipblasHandle_t h, int n, Strided x, Strided y, bool conjugate, void* result,
                    hipDataType result_type) {
  return Api::Call([&] {
    const Handle& handle = GetHandle(h);
    const Matrix out = Checked(Vector(result, result_type, 1, 1));
    handle.EnqueueForResult([out, x = x.Of(n).Transposed(conjugate), y = y.Of(n)] {
      Scalar sum;
      for (int64_t i = 0; i < y.rows; ++i) sum = sum + x.Get(0, i) * y.Get(i);
      out.Set(0, 0, sum);
    });
  });
}

double SumOfMagnitudes(const Matrix& x) {
  double sum = 0;
  for (int64_t i = 0; i < x.rows; ++i) sum += x.Get(i).Abs1();
  return sum;
}

double Norm(const Matrix& x) {
  long double sum = 0;  // Its range holds the square of any double.
  for (int64_t i = 0; i < x.rows; ++i) {
    const Scalar value = x.Get(i);
    sum += 1.0L * value.re * value.re + 1.0L * value.im * value.im;
  }
  return static_cast<double>(std::sqrt(sum));
}

// The first such element, counted from 1; 0 if there is none.
template <bool kLargest>
double PlaceOfExtreme(const Matrix& x) {
  int64_t best = 0;
  for (int64_t i = 1; i < x.rows; ++i) {
    const double lead = x.Get(i).Abs1() - x.Get(best).Abs1();
    if (kLargest ? lead > 0 : lead < 0) best = i;
  }
  return x.rows == 0 ? 0 : static_cast<double>(best + 1);
}

hipblasStatus_t Reduce(hipblasHandle_t h, double (*reduce)(const Matrix&), int n, Strided x, void* result,
                       hipDataType result_type) {
  return Api::Call([&] {
    const Handle& handle = GetHandle(h);
    const Matrix out = Checked(Vector(result, result_type, 1, 1));
    handle.EnqueueForResult([=, x = x.Alone(n)] { out.Set(0, 0, {reduce(x)}); });
  });
}

// Multiplies each pair (x[i], y[i]) by the matrix whose rows are `top` and `bottom`.
void Transform(const Matrix& x, const Matrix& y, const Scalar (&top)[2], const Scalar (&bottom)[2]) {
  for (int64_t i = 0; i < x.rows; ++i) {
    const Scalar a = x.Get(i);
    const Scalar b = y.Get(i);
    x.Set(i, 0, top[0] * a + top[1] * b);
    y.Set(i, 0, bottom[0] * a + bottom[1] * b);
  }
}

hipblasStatus_t Rotate(hipblasHandle_t h, int n, Strided x, Strided y, const void* cosine, const void* sine,
                       hipDataType sine_type) {
  return Api::Call([&] {
    const Handle& handle = GetHandle(h);
    Api::Enqueue(handle.stream, [cosine = handle.FactorAt(cosine, RealType(x.type)),
                                 sine = handle.FactorAt(sine, sine_type), x = x.Of(n), y = y.Of(n)] {
      const Scalar c = cosine.Get();
      const Scalar s = sine.Get();
      Transform(x, y, {c, s}, {{-s.re, s.im}, c});
    });
  });
}

// `param` is a flag, then a 2 by 2 matrix by columns. The flag says which of its entries are implied.
template <typename T>
hipblasStatus_t RotateModified(hipblasHandle_t h, int n, Strided x, Strided y, const T* param) {
  return Api::Call([&] {
    const Handle& handle = GetHandle(h);
    Api::Require(param != nullptr);
    const auto at = [&](int i) { return handle.FactorAt(param + i, x.type); };
    Api::Enqueue(handle.stream, [flag = at(0), h11 = at(1), h21 = at(2), h12 = at(3), h22 = at(4),
                                 x = x.Of(n), y = y.Of(n)] {
      const double form = flag.Get().re;
      if (form == -1) Transform(x, y, {h11.Get(), h12.Get()}, {h21.Get(), h22.Get()});
      if (form == 0) Transform(x, y, {{1}, h12.Get()}, {h21.Get(), {1}});
      if (form == 1) Transform(x, y, {h11.Get(), {1}}, {{-1}, h22.Get()});
    });
  });
}

// Finds the rotation that zeroes b. It leaves the new a in a, and in b a number that encodes the rotation.
template <typename T>
hipblasStatus_t MakeRotation(hipblasHandle_t h, T* a, T* b, T* c, T* s) {
  return Api::Call([&] {
    Api::Require(a != nullptr && b != nullptr && c != nullptr && s != nullptr);
    GetHandle(h).EnqueueForResult([=] {
      const bool a_is_larger = std::fabs(*a) > std::fabs(*b);
      const T r = std::copysign(std::hypot(*a, *b), a_is_larger ? *a : *b);
      *c = r == 0 ? 1 : *a / r;
      *s = r == 0 ? 0 : *b / r;
      *a = r;
      *b = r == 0 || a_is_larger ? *s : *c != 0 ? 1 / *c : 1;
    });
  });
}

}  // namespace

#define RULES_HIP_AXPY(P, T, type)                                                                       \
  hipblasStatus_t hipblas##P##axpy(hipblasHandle_t h, int n, const T* alpha, const T* x, int incx, T* y, \
                                   int incy) {                                                           \
    return Axpy(h, n, alpha, type, {x, type, incx}, {y, type, incy});                                    \
  }
RULES_HIP_PRECISIONS(RULES_HIP_AXPY)
RULES_HIP_AXPY(H, hipblasHalf, HIP_R_16F)

#define RULES_HIP_COPY_AND_SWAP(P, T, type)                                                          \
  hipblasStatus_t hipblas##P##copy(hipblasHandle_t h, int n, const T* x, int incx, T* y, int incy) { \
    return Copy(h, n, {x, type, incx}, {y, type, incy}, /*swap=*/false);                             \
  }                                                                                                  \
  hipblasStatus_t hipblas##P##swap(hipblasHandle_t h, int n, T* x, int incx, T* y, int incy) {       \
    return Copy(h, n, {x, type, incx}, {y, type, incy}, /*swap=*/true);                              \
  }
RULES_HIP_PRECISIONS(RULES_HIP_COPY_AND_SWAP)

// The factor, F, may be real where the vectors are complex.
#define RULES_HIP_SCAL_AND_ROT(P, T, type, Real, F, factor_type)                                           \
  hipblasStatus_t hipblas##P##scal(hipblasHandle_t h, int n, const F* alpha, T* x, int incx) {             \
    return Scale(h, n, alpha, factor_type, {x, type, incx});                                               \
  }                                                                                                        \
  hipblasStatus_t hipblas##P##rot(hipblasHandle_t h, int n, T* x, int incx, T* y, int incy, const Real* c, \
                                  const F* s) {                                                            \
    return Rotate(h, n, {x, type, incx}, {y, type, incy}, c, s, factor_type);                              \
  }
RULES_HIP_SCAL_AND_ROT(S, float, HIP_R_32F, float, float, HIP_R_32F)
RULES_HIP_SCAL_AND_ROT(D, double, HIP_R_64F, double, double, HIP_R_64F)
RULES_HIP_SCAL_AND_ROT(C, hipComplex, HIP_C_32F, float, hipComplex, HIP_C_32F)
RULES_HIP_SCAL_AND_ROT(Z, hipDoubleComplex, HIP_C_64F, double, hipDoubleComplex, HIP_C_64F)
RULES_HIP_SCAL_AND_ROT(Cs, hipComplex, HIP_C_32F, float, float, HIP_R_32F)
RULES_HIP_SCAL_AND_ROT(Zd, hipDoubleComplex, HIP_C_64F, double, double, HIP_R_64F)

#define RULES_HIP_GIVENS(P, T, type)                                                         \
  hipblasStatus_t hipblas##P##rotg(hipblasHandle_t h, T* a, T* b, T* c, T* s) {              \
    return MakeRotation(h, a, b, c, s);                                                      \
  }                                                                                          \
  hipblasStatus_t hipblas##P##rotm(hipblasHandle_t h, int n, T* x, int incx, T* y, int incy, \
                                   const T* param) {                                         \
    return RotateModified(h, n, {x, type, incx}, {y, type, incy}, param);                    \
  }
RULES_HIP_REAL_PRECISIONS(RULES_HIP_GIVENS)

#define RULES_HIP_DOT(name, T, type, conjugate)                                                           \
  hipblasStatus_t name(hipblasHandle_t h, int n, const T* x, int incx, const T* y, int incy, T* result) { \
    return Dot(h, n, {x, type, incx}, {y, type, incy}, conjugate, result, type);                          \
  }
RULES_HIP_DOT(hipblasHdot, hipblasHalf, HIP_R_16F, false)
RULES_HIP_DOT(hipblasBfdot, hipblasBfloat16, HIP_R_16BF, false)
RULES_HIP_DOT(hipblasSdot, float, HIP_R_32F, false)
RULES_HIP_DOT(hipblasDdot, double, HIP_R_64F, false)
RULES_HIP_DOT(hipblasCdotu, hipComplex, HIP_C_32F, false)
RULES_HIP_DOT(hipblasCdotc, hipComplex, HIP_C_32F, true)
RULES_HIP_DOT(hipblasZdotu, hipDoubleComplex, HIP_C_64F, false)
RULES_HIP_DOT(hipblasZdotc, hipDoubleComplex, HIP_C_64F, true)

#define RULES_HIP_REDUCTIONS(P, p, T, type, Real)                                                  \
  hipblasStatus_t hipblas##P##asum(hipblasHandle_t h, int n, const T* x, int incx, Real* result) { \
    return Reduce(h, SumOfMagnitudes, n, {x, type, incx}, result, RealType(type));                 \
  }                                                                                                \
  hipblasStatus_t hipblas##P##nrm2(hipblasHandle_t h, int n, const T* x, int incx, Real* result) { \
    return Reduce(h, Norm, n, {x, type, incx}, result, RealType(type));                            \
  }                                                                                                \
  hipblasStatus_t hipblasI##p##amax(hipblasHandle_t h, int n, const T* x, int incx, int* result) { \
    return Reduce(h, PlaceOfExtreme<true>, n, {x, type, incx}, result, HIP_R_32I);                 \
  }                                                                                                \
  hipblasStatus_t hipblasI##p##amin(hipblasHandle_t h, int n, const T* x, int incx, int* result) { \
    return Reduce(h, PlaceOfExtreme<false>, n, {x, type, incx}, result, HIP_R_32I);                \
  }
RULES_HIP_REDUCTIONS(S, s, float, HIP_R_32F, float)
RULES_HIP_REDUCTIONS(D, d, double, HIP_R_64F, double)
RULES_HIP_REDUCTIONS(Sc, c, hipComplex, HIP_C_32F, float)
RULES_HIP_REDUCTIONS(Dz, z, hipDoubleComplex, HIP_C_64F, double)

hipblasStatus_t hipblasAxpyEx(hipblasHandle_t h, int n, const void* alpha, hipDataType alpha_type,
                              const void* x, hipDataType x_type, int incx, void* y, hipDataType y_type,
                              int incy, hipDataType /*execution_type*/) {
  return Axpy(h, n, alpha, alpha_type, {x, x_type, incx}, {y, y_type, incy});
}

hipblasStatus_t hipblasScalEx(hipblasHandle_t h, int n, const void* alpha, hipDataType alpha_type, void* x,
                              hipDataType x_type, int incx, hipDataType /*execution_type*/) {
  return Scale(h, n, alpha, alpha_type, {x, x_type, incx});
}

#define RULES_HIP_DOT_EX(name, conjugate)                                                                    \
  hipblasStatus_t name(hipblasHandle_t h, int n, const void* x, hipDataType x_type, int incx, const void* y, \
                       hipDataType y_type, int incy, void* result, hipDataType result_type, hipDataType) {   \
    return Dot(h, n, {x, x_type, incx}, {y, y_type, incy}, conjugate, result, result_type);                  \
  }
RULES_HIP_DOT_EX(hipblasDotEx, false)
RULES_HIP_DOT_EX(hipblasDotcEx, true)

hipblasStatus_t hipblasNrm2Ex(hipblasHandle_t h, int n, const void* x, hipDataType x_type, int incx,
                              void* result, hipDataType result_type, hipDataType /*execution_type*/) {
  return Reduce(h, Norm, n, {x, x_type, incx}, result, result_type);
}
