// Half, bfloat16 and 8-bit floats: every function whose result CUDA defines to the bit.
#include <cuda_fp8.h>

#include "tests/conformance/device/sweep.h"

using sweep::Inputs;
using sweep::Recorder;

#define COMPARISON(name)                                                         \
  SWEEP(__h##name(a, b)), SWEEP(__h##name##2(p, q)), SWEEP(__hb##name##2(p, q)), \
      SWEEP(__h##name##2_mask(p, q))
#define ARITHMETIC(name)                                                                    \
  SWEEP(name(a, b)), SWEEP(name##_rn(a, b)), SWEEP(name##2(p, q)), SWEEP(name##2_rn(p, q)), \
      SWEEP(unsigned_zero(name##_sat(a, b))), SWEEP(unsigned_zero(name##2_sat(p, q)))

// CUDA does not say which zero a clamp gives.
template <typename T>
__device__ auto unsigned_zero(T x) -> decltype(__habs(x)) {
  return __habs(x);
}
template <typename T>
__device__ auto unsigned_zero(T x) -> decltype(__habs2(x)) {
  return __habs2(x);
}

// The functions that have one name for both types.
template <typename Pair, typename Half>
__device__ void operations(Half a, Half b, Half c, Recorder& out) {
  const Pair p(a, c), q(b, a), r(c, b);
  COMPARISON(eq), COMPARISON(ne), COMPARISON(lt), COMPARISON(le), COMPARISON(gt), COMPARISON(ge);
  COMPARISON(equ), COMPARISON(neu), COMPARISON(ltu), COMPARISON(leu), COMPARISON(gtu), COMPARISON(geu);
  SWEEP(a == b), SWEEP(a != b), SWEEP(a < b), SWEEP(a <= b), SWEEP(a > b), SWEEP(a >= b);
  SWEEP(p == q), SWEEP(p != q), SWEEP(p < q), SWEEP(p <= q), SWEEP(p > q), SWEEP(p >= q);
  SWEEP(__hisnan(a)), SWEEP(__hisnan2(p)), SWEEP(__hisinf(a));
  SWEEP(__hmin(a, b)), SWEEP(__hmin_nan(a, b)), SWEEP(__hmin2(p, q)), SWEEP(__hmin2_nan(p, q));
  SWEEP(__hmax(a, b)), SWEEP(__hmax_nan(a, b)), SWEEP(__hmax2(p, q)), SWEEP(__hmax2_nan(p, q));

  ARITHMETIC(__hadd), ARITHMETIC(__hsub), ARITHMETIC(__hmul);
  SWEEP(a + b), SWEEP(a - b), SWEEP(a * b), SWEEP(-a), SWEEP(p + q), SWEEP(p * q), SWEEP(-p);
  SWEEP(__hdiv(a, b)), SWEEP(__h2div(p, q)), SWEEP(__habs(a)), SWEEP(__habs2(p)), SWEEP(__hneg(a)),
      SWEEP(__hneg2(p));
  SWEEP(__hfma(a, b, c)), SWEEP(__hfma2(p, q, r)), SWEEP(__hcmadd(p, q, r)),
      SWEEP(__hadd_rn(__hmul_rn(a, b), c));
  SWEEP(unsigned_zero(__hfma_sat(a, b, c))), SWEEP(unsigned_zero(__hfma2_sat(p, q, r)));
  SWEEP(unsigned_zero(__hfma_relu(a, b, c))), SWEEP(unsigned_zero(__hfma2_relu(p, q, r)));
  SWEEP(hceil(a)), SWEEP(hfloor(a)), SWEEP(hrint(a)), SWEEP(htrunc(a));
  SWEEP(h2ceil(p)), SWEEP(h2floor(p)), SWEEP(h2rint(p)), SWEEP(h2trunc(p));
  SWEEP(__lowhigh2highlow(p)), SWEEP(__low2float(p)), SWEEP(__high2float(p));
}

#define INTEGER(type, name, value) ALL_MODES(__##type##2##name, b), ALL_MODES(__##name##2##type, value)

// The functions that have the type in their name.
#define FAMILY(type, Half, Pair)                                                                \
  __device__ void type##_operations(const Inputs& in, Recorder& out) {                          \
    operations<Pair>(__ushort_as_##type(in.type[0]), __ushort_as_##type(in.type[1]),            \
                     __ushort_as_##type(in.type[2]), out);                                      \
  }                                                                                             \
  __device__ void type##_conversions(const Inputs& in, Recorder& out) {                         \
    const Half a = __ushort_as_##type(in.type[0]), b = __short_as_##type(in.type[1]);           \
    const Pair p = make_##type##2(a, b), q = __halves2##type##2(b, a);                          \
    const float f = in.f[0], g = in.f[1];                                                       \
    ALL_MODES(__float2##type, g), SWEEP(__float2##type(g)), SWEEP(__double2##type(in.d[1]));    \
    INTEGER(type, short, in.u[1]), INTEGER(type, ushort, in.u[1]), INTEGER(type, int, in.u[1]); \
    INTEGER(type, uint, in.u[1]), INTEGER(type, ll, in.l[1]), INTEGER(type, ull, in.l[1]);      \
    SWEEP(__##type##2char_rz(b)), SWEEP(__##type##2uchar_rz(b));                                \
    SWEEP(__##type##_as_short(b)), SWEEP(__##type##_as_ushort(b));                              \
    SWEEP(__floats2##type##2_rn(f, g)), SWEEP(__float2##type##2_rn(g)),                         \
        SWEEP(__float22##type##2_rn(make_float2(f, g)));                                        \
    SWEEP(__##type##2##type##2(a)), SWEEP(__low2##type(p)), SWEEP(__high2##type(p));            \
    SWEEP(__low2##type##2(p)), SWEEP(__high2##type##2(p)), SWEEP(__lows2##type##2(p, q)),       \
        SWEEP(__highs2##type##2(p, q));                                                         \
  }

FAMILY(half, __half, __half2)
FAMILY(bfloat16, __nv_bfloat16, __nv_bfloat162)

template <__nv_fp8_interpretation_t kFormat, typename One, typename Two, typename Four>
__device__ void eight_bits(const Inputs& in, Recorder& out) {
  const float f = in.f[0], g = in.f[1];
  const __half h = __ushort_as_half(in.half[1]);
  const __nv_bfloat16 b = __ushort_as_bfloat16(in.bfloat16[1]);
  // By way of half, so that all NaNs are one.
  const auto value = [](__nv_fp8_storage_t x) { return __half(__nv_cvt_fp8_to_halfraw(x, kFormat)); };
  const auto values = [](__nv_fp8x2_storage_t x) { return __half2(__nv_cvt_fp8x2_to_halfraw2(x, kFormat)); };
  const __nv_saturation_t mode = in.u[2] % 2 ? __NV_SATFINITE : __NV_NOSAT;
  SWEEP(value(out.row)), SWEEP(values(in.u[1]));
  SWEEP(value(__nv_cvt_float_to_fp8(g, __NV_SATFINITE, kFormat))),
      SWEEP(value(__nv_cvt_float_to_fp8(g, __NV_NOSAT, kFormat)));
  SWEEP(value(__nv_cvt_double_to_fp8(in.d[1], mode, kFormat)));
  SWEEP(value(__nv_cvt_halfraw_to_fp8(h, mode, kFormat))),
      SWEEP(value(__nv_cvt_bfloat16raw_to_fp8(b, mode, kFormat)));
  SWEEP(values(__nv_cvt_float2_to_fp8x2(make_float2(f, g), mode, kFormat)));
  SWEEP(values(__nv_cvt_double2_to_fp8x2(make_double2(f, in.d[1]), mode, kFormat)));
  SWEEP(values(__nv_cvt_halfraw2_to_fp8x2(__half2(h, __float2half(f)), mode, kFormat)));
  SWEEP(values(__nv_cvt_bfloat16raw2_to_fp8x2(__nv_bfloat162(b, __float2bfloat16(f)), mode, kFormat)));
  SWEEP(float(One(g))), SWEEP(double(One(h))), SWEEP(__half(One(b))), SWEEP(__nv_bfloat16(One(int(in.u[1]))));
  SWEEP(int(One(g))), SWEEP((unsigned char)One(g)), SWEEP(bool(One(g)));
  SWEEP(float2(Two(make_float2(f, g)))), SWEEP(__half2(Two(__half2(h, h))));
  SWEEP(float4(Four(make_float4(0, f, 0, 0))).y),
      SWEEP(float4(Four(__half2(h, h), __floats2half2_rn(f, g))).w);
}

int main(int argc, char** argv) {
  sweep::Session session("half", argc, argv);
  session.run<half_operations>("half");
  session.run<half_conversions>("half");
  session.run<bfloat16_operations>("bfloat16");
  session.run<bfloat16_conversions>("bfloat16");
  session.run<eight_bits<__NV_E4M3, __nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3>>("e4m3");
  session.run<eight_bits<__NV_E5M2, __nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2>>("e5m2");
  return session.finish();
}
