// Where CUDA's math library goes beyond HIP's, and the fast_math attribute.
#ifndef RULES_HIP_DEVICE_MATH_H_
#define RULES_HIP_DEVICE_MATH_H_

#include <rules_hip/attributes.h>
#include <rules_hip/config.h>

#include <math.h>

// CUDA's turns a NaN into 0.
RULES_HIP_DEVICE float __saturatef(float x) RULES_HIP_OVERRIDE { return x > 0 ? (x < 1 ? x : 1) : 0; }

RULES_HIP_SHIM RULES_HIP_DEVICE float __tanhf(float x) { return tanhf(x); }
RULES_HIP_SHIM RULES_HIP_DEVICE double fdivide(double a, double b) { return a / b; }

// C++ overloads of functions that are not in <cmath>. Without them a float would be computed in double.
#define RULES_HIP_FLOAT_OVERLOAD(name)                                    \
  template <typename T, rules_hip::If<std::is_same<T, float>::value> = 0> \
  RULES_HIP_DEVICE float name(T x) {                                      \
    return name##f(x);                                                    \
  }
RULES_HIP_FLOAT_OVERLOAD(rsqrt)
RULES_HIP_FLOAT_OVERLOAD(rcbrt)
RULES_HIP_FLOAT_OVERLOAD(exp10)
RULES_HIP_FLOAT_OVERLOAD(sinpi)
RULES_HIP_FLOAT_OVERLOAD(cospi)
RULES_HIP_FLOAT_OVERLOAD(erfinv)
RULES_HIP_FLOAT_OVERLOAD(erfcinv)
RULES_HIP_FLOAT_OVERLOAD(erfcx)
RULES_HIP_FLOAT_OVERLOAD(normcdf)
RULES_HIP_FLOAT_OVERLOAD(normcdfinv)
RULES_HIP_FLOAT_OVERLOAD(j0)
RULES_HIP_FLOAT_OVERLOAD(j1)
RULES_HIP_FLOAT_OVERLOAD(y0)
RULES_HIP_FLOAT_OVERLOAD(y1)
RULES_HIP_FLOAT_OVERLOAD(cyl_bessel_i0)
RULES_HIP_FLOAT_OVERLOAD(cyl_bessel_i1)
#undef RULES_HIP_FLOAT_OVERLOAD

RULES_HIP_SHIM RULES_HIP_HOST_DEVICE void sincos(float x, float* sine, float* cosine) {
  *sine = sinf(x);
  *cosine = cosf(x);
}
RULES_HIP_SHIM RULES_HIP_DEVICE void sincospi(float x, float* sine, float* cosine) {
  sincospif(x, sine, cosine);
}

namespace rules_hip {

// sin(pi * x), exact at the multiples of one half.
inline double host_sinpi(double x) {
  const double turn = remainder(x, 2.0), folded = fabs(turn) > 0.5 ? copysign(1.0, turn) - turn : turn;
  return sin(3.14159265358979323846 * folded);
}

}  // namespace rules_hip

// CUDA has these in host code too, and HIP in device code only.
#define RULES_HIP_HOST_MATH(name, result)                                 \
  RULES_HIP_SHIM __host__ inline double name(double x) { return result; } \
  RULES_HIP_SHIM __host__ inline float name##f(float x) { return static_cast<float>(name<0>(x)); }
RULES_HIP_HOST_MATH(rsqrt, 1 / sqrt(x))
RULES_HIP_HOST_MATH(rcbrt, 1 / cbrt(x))
RULES_HIP_HOST_MATH(sinpi, rules_hip::host_sinpi(x))
RULES_HIP_HOST_MATH(cospi, rules_hip::host_sinpi(0.5 - fabs(remainder(x, 2.0))))
RULES_HIP_HOST_MATH(normcdf, erfc(-x * 0.70710678118654752440) / 2)
#undef RULES_HIP_HOST_MATH

// As nvcc's --use_fast_math does, call the intrinsics. Infinities and NaNs keep their meaning.
#if RULES_HIP_FAST_MATH && defined(__HIP_DEVICE_COMPILE__)
RULES_HIP_DEVICE float expf(float x) RULES_HIP_OVERRIDE { return __expf(x); }
RULES_HIP_DEVICE float exp10f(float x) RULES_HIP_OVERRIDE { return __exp10f(x); }
RULES_HIP_DEVICE float logf(float x) RULES_HIP_OVERRIDE { return __log2f(x) * 0.69314718f; }
RULES_HIP_DEVICE float log2f(float x) RULES_HIP_OVERRIDE { return __log2f(x); }
RULES_HIP_DEVICE float log10f(float x) RULES_HIP_OVERRIDE { return __log2f(x) * 0.30103000f; }
RULES_HIP_DEVICE float sinf(float x) RULES_HIP_OVERRIDE { return __sinf(x); }
RULES_HIP_DEVICE float cosf(float x) RULES_HIP_OVERRIDE { return __cosf(x); }
RULES_HIP_DEVICE float tanf(float x) RULES_HIP_OVERRIDE { return __tanf(x); }
RULES_HIP_DEVICE void sincosf(float x, float* sine, float* cosine) RULES_HIP_OVERRIDE {
  __sincosf(x, sine, cosine);
}
#endif

#endif  // RULES_HIP_DEVICE_MATH_H_
