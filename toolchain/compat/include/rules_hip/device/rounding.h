// Arithmetic with a named rounding mode: __fadd_rd, __dsqrt_ru and the rest.
#ifndef RULES_HIP_DEVICE_ROUNDING_H_
#define RULES_HIP_DEVICE_ROUNDING_H_

#include <rules_hip/round.h>

namespace rules_hip {
namespace rounded {

// Returns a + b rounded to nearest, and leaves in `error` exactly what that lost.
template <typename Real>
RULES_HIP_DEVICE Real two_sum(Real a, Exactly<Real> b, Real& error) {
  RULES_HIP_UNFUSED
  const Real sum = a + b, b_part = sum - a;
  error = (a - (sum - b_part)) + (b - b_part);
  return sum;
}

// A double as fraction * 2^exponent. Fractions can be multiplied with no fear of underflow.
struct Scaled {
  RULES_HIP_DEVICE explicit Scaled(double x) { fraction = __builtin_frexp(x, &exponent); }
  double fraction;
  int exponent;
};

// Rounds x + error to float. A double holds the product of two floats exactly, and is precise enough to tell
// on which side of a float their quotient or root lies.
RULES_HIP_DEVICE float narrow(Round mode, double x, double error = 0) {
  const float nearest = static_cast<float>(x);
  return correct(mode, nearest, (x - nearest) + error);
}

// An exact sum of zero is negative when rounding down. Mirroring the rounding up gives that.
RULES_HIP_DEVICE float fma(Round mode, float a, float b, float c) {
  const bool mirror = mode == Round::kDown;
  double error;
  const double sum = two_sum(static_cast<double>(mirror ? -a : a) * b, mirror ? -c : c, error);
  return mirror ? -narrow(Round::kUp, sum, error) : narrow(mode, sum, error);
}

RULES_HIP_DEVICE float add(Round mode, float a, float b) { return fma(mode, a, 1.0f, b); }
RULES_HIP_DEVICE float mul(Round mode, float a, float b) { return narrow(mode, static_cast<double>(a) * b); }
RULES_HIP_DEVICE float div(Round mode, float a, float b) { return narrow(mode, static_cast<double>(a) / b); }
RULES_HIP_DEVICE float sqrt(Round mode, float a) { return narrow(mode, __builtin_sqrt(a)); }

RULES_HIP_DEVICE double add(Round mode, double a, double b) {
  RULES_HIP_UNFUSED
  const double sum = mode == Round::kDown ? -(-a - b) : a + b;
  const bool a_larger = __builtin_fabs(a) > __builtin_fabs(b);
  // Unlike two_sum, this form has the right sign when the sum overflows.
  return correct(mode, sum, a_larger ? b - (sum - a) : a - (sum - b));
}

RULES_HIP_DEVICE double mul(Round mode, double a, double b) {
  const Scaled x(a), y(b);
  const double scaled = __builtin_ldexp(a * b, -x.exponent - y.exponent);
  return correct(mode, a * b, __builtin_fma(x.fraction, y.fraction, -scaled));
}

RULES_HIP_DEVICE double div(Round mode, double a, double b) {
  const Scaled x(a), y(b);
  const double scaled = __builtin_ldexp(a / b, y.exponent - x.exponent);
  return correct(mode, a / b, __builtin_fma(-scaled, y.fraction, x.fraction) * y.fraction);
}

RULES_HIP_DEVICE double sqrt(Round mode, double a) {
  const int half = Scaled(a).exponent / 2;
  const double root = __builtin_sqrt(a), scaled = __builtin_ldexp(root, -half);
  return correct(mode, root, __builtin_fma(-scaled, scaled, __builtin_ldexp(a, -2 * half)));
}

// A number with the sign of a * b + c - nearest.
RULES_HIP_DEVICE double fma_excess(double a, double b, double c, double nearest) {
  RULES_HIP_UNFUSED
  if (a == 0 || b == 0 || !__builtin_isfinite(a) || !__builtin_isfinite(b) || !__builtin_isfinite(c))
    return 0;
  if (!__builtin_isfinite(nearest)) return -nearest;
  const Scaled x(a), y(b), z(c);
  const int product = x.exponent + y.exponent, scale = c != 0 && z.exponent > product ? z.exponent : product;
  // Of a term this far below the other, only the sign matters.
  constexpr int kNegligible = -200;
  const auto shift = [=](double fraction, int exponent) {
    return __builtin_ldexp(fraction, exponent - scale < kNegligible ? kNegligible : exponent - scale);
  };
  const double factor = shift(x.fraction, product), high = factor * y.fraction;
  double terms[] = {__builtin_fma(factor, y.fraction, -high), high, shift(z.fraction, z.exponent),
                    -__builtin_ldexp(nearest, -scale)};
  // Shewchuk's expansion: afterwards the terms do not overlap, and rise in size apart from zeros.
  for (int next = 2; next < 4; ++next) {
    for (int i = 0; i < next; ++i) terms[next] = two_sum(terms[next], terms[i], terms[i]);
  }
  return terms[3] != 0 ? terms[3] : terms[2] != 0 ? terms[2] : terms[1] != 0 ? terms[1] : terms[0];
}

RULES_HIP_DEVICE double fma(Round mode, double a, double b, double c) {
  const double nearest = mode == Round::kDown ? -__builtin_fma(-a, b, -c) : __builtin_fma(a, b, c);
  return correct(mode, nearest, fma_excess(a, b, c, nearest));
}

}  // namespace rounded
}  // namespace rules_hip

#define RULES_HIP_ROUNDED(suffix, mode, T, prefix, fma_name)                                                \
  RULES_HIP_SHIM RULES_HIP_DEVICE T prefix##add##suffix(T a, T b) {                                         \
    return rules_hip::rounded::add(mode, a, b);                                                             \
  }                                                                                                         \
  RULES_HIP_SHIM RULES_HIP_DEVICE T prefix##sub##suffix(T a, T b) {                                         \
    return rules_hip::rounded::add(mode, a, -b);                                                            \
  }                                                                                                         \
  RULES_HIP_SHIM RULES_HIP_DEVICE T prefix##mul##suffix(T a, T b) {                                         \
    return rules_hip::rounded::mul(mode, a, b);                                                             \
  }                                                                                                         \
  RULES_HIP_SHIM RULES_HIP_DEVICE T prefix##div##suffix(T a, T b) {                                         \
    return rules_hip::rounded::div(mode, a, b);                                                             \
  }                                                                                                         \
  RULES_HIP_SHIM RULES_HIP_DEVICE T prefix##rcp##suffix(T a) {                                              \
    return rules_hip::rounded::div(mode, T{1}, a);                                                          \
  }                                                                                                         \
  RULES_HIP_SHIM RULES_HIP_DEVICE T prefix##sqrt##suffix(T a) { return rules_hip::rounded::sqrt(mode, a); } \
  RULES_HIP_SHIM RULES_HIP_DEVICE T fma_name##suffix(T a, T b, T c) {                                       \
    return rules_hip::rounded::fma(mode, a, b, c);                                                          \
  }
RULES_HIP_DIRECTED_MODES(RULES_HIP_ROUNDED, float, __f, __fmaf)
RULES_HIP_DIRECTED_MODES(RULES_HIP_ROUNDED, double, __d, __fma)
#undef RULES_HIP_ROUNDED

#define RULES_HIP_IEEE_FMA(suffix, mode, name)                                           \
  RULES_HIP_SHIM RULES_HIP_DEVICE float name##_ieee##suffix(float a, float b, float c) { \
    return name##suffix(a, b, c);                                                        \
  }
RULES_HIP_ALL_MODES(RULES_HIP_IEEE_FMA, __fmaf)
#undef RULES_HIP_IEEE_FMA

// CUDA promises that these are never fused into a multiply-add, and HIP's are.
#define RULES_HIP_NEAREST(name, op)                                               \
  RULES_HIP_DEVICE float __f##name##_rn(float a, float b) RULES_HIP_OVERRIDE {    \
    RULES_HIP_UNFUSED return a op b;                                              \
  }                                                                               \
  RULES_HIP_DEVICE double __d##name##_rn(double a, double b) RULES_HIP_OVERRIDE { \
    RULES_HIP_UNFUSED return a op b;                                              \
  }
RULES_HIP_NEAREST(add, +)
RULES_HIP_NEAREST(sub, -)
RULES_HIP_NEAREST(mul, *)
#undef RULES_HIP_NEAREST

// HIP's roots are approximate, and so is its division under fast_math. By way of double they are neither.
RULES_HIP_DEVICE float __fdiv_rn(float a, float b) RULES_HIP_OVERRIDE { return static_cast<double>(a) / b; }
RULES_HIP_DEVICE float __frcp_rn(float a) RULES_HIP_OVERRIDE { return 1.0 / a; }
RULES_HIP_DEVICE float __fsqrt_rn(float a) RULES_HIP_OVERRIDE { return __builtin_sqrt(a); }
RULES_HIP_DEVICE float __frsqrt_rn(float a) RULES_HIP_OVERRIDE { return 1.0 / __builtin_sqrt(a); }

#endif  // RULES_HIP_DEVICE_ROUNDING_H_
