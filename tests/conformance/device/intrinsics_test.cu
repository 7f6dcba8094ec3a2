// The integer, SIMD and rounding intrinsics, min and max, bit for bit.
#include "tests/conformance/device/sweep.h"

using sweep::Inputs;
using sweep::Recorder;

__device__ void integers(const Inputs& in, Recorder& out) {
  const unsigned a = in.u[0], b = in.u[1], c = in.u[2];
  const int i = a, j = b;
  const unsigned long long x = in.l[0], y = in.l[1];
  const long long p = x, q = y;
  SWEEP(__brev(a)), SWEEP(__brevll(x)), SWEEP(__byte_perm(a, b, c & 0x7777));
  SWEEP(__clz(i)), SWEEP(__clzll(p)), SWEEP(__ffs(i)), SWEEP(__ffsll(p)), SWEEP(__ffsll(size_t{x}));
  SWEEP(__popc(a) - __popc(b)), SWEEP(__popcll(x) - __popcll(y));
  SWEEP(__fns(a, b % 32, int(c % 17) - 8));
  SWEEP(__funnelshift_l(a, c, b)), SWEEP(__funnelshift_lc(a, c, b % 40));
  SWEEP(__funnelshift_r(a, c, b)), SWEEP(__funnelshift_rc(a, c, b % 40));
  SWEEP(__hadd(i, j)), SWEEP(__rhadd(i, j)), SWEEP(__uhadd(a, b)), SWEEP(__urhadd(a, b));
  SWEEP(__mul24(i, j)), SWEEP(__umul24(a, b)), SWEEP(__mulhi(i, j)), SWEEP(__umulhi(a, b));
  SWEEP(__mul64hi(p, q)), SWEEP(__umul64hi(x, y)), SWEEP(__sad(i, j, c)), SWEEP(__usad(a, b, c));
  SWEEP(__dp4a(i, j, int(c))), SWEEP(__dp4a(a, b, c));
  SWEEP(__dp2a_lo(i, j, int(c))), SWEEP(__dp2a_lo(a, b, c)), SWEEP(__dp2a_hi(i, j, int(c))),
      SWEEP(__dp2a_hi(a, b, c));
  SWEEP(__dp4a(make_char4(a, a >> 8, 3, -4), make_char4(b, -1, b >> 8, 7), j));
  SWEEP(__dp2a_hi(make_ushort2(a, a >> 16), make_uchar4(0, 0, b, b >> 8), c));
}

__device__ void extremes(const Inputs& in, Recorder& out) {
  const unsigned a = in.u[0];
  const int i = in.u[1];
  const unsigned long long x = in.l[0];
  const long long p = in.l[1];
  const float f = in.f[0], g = in.f[1];
  const double d = in.d[1];
  SWEEP(min(a, i)), SWEEP(max(i, a)), SWEEP(min(x, p)), SWEEP(max(p, x)),
      SWEEP(min(long(p), (unsigned long)x));
  SWEEP(min(short(a), i)), SWEEP(max((unsigned char)a, (signed char)i)), SWEEP(min(size_t(x), size_t(p)));
  SWEEP(umin(a, i)), SWEEP(umax(a, i)), SWEEP(llmin(x, p)), SWEEP(llmax(x, p)), SWEEP(ullmin(x, p)),
      SWEEP(ullmax(x, p));
  // Adding zero hides which of two zeros was chosen, as CUDA does not say.
  SWEEP(min(f, g) + 0.0f), SWEEP(max(f, g) + 0.0f), SWEEP(min(f, d) + 0.0), SWEEP(max(d, f) + 0.0);
}

#define BOTH_WIDTHS(name, ...) SWEEP(name##2(__VA_ARGS__)), SWEEP(name##4(__VA_ARGS__))
#define BOTH_SIGNS(name) BOTH_WIDTHS(name##s, a, b), BOTH_WIDTHS(name##u, a, b)

__device__ void simd(const Inputs& in, Recorder& out) {
  const unsigned a = in.u[0], b = in.u[1];
  BOTH_WIDTHS(__vabs, a), BOTH_WIDTHS(__vabsss, a), BOTH_WIDTHS(__vneg, a), BOTH_WIDTHS(__vnegss, a);
  BOTH_WIDTHS(__vadd, a, b), BOTH_WIDTHS(__vaddss, a, b), BOTH_WIDTHS(__vaddus, a, b),
      BOTH_WIDTHS(__vhaddu, a, b);
  BOTH_WIDTHS(__vsub, a, b), BOTH_WIDTHS(__vsubss, a, b), BOTH_WIDTHS(__vsubus, a, b);
  BOTH_WIDTHS(__vcmpeq, a, b), BOTH_WIDTHS(__vcmpne, a, b), BOTH_WIDTHS(__vseteq, a, b),
      BOTH_WIDTHS(__vsetne, a, b);
  BOTH_SIGNS(__vavg), BOTH_SIGNS(__vabsdiff), BOTH_SIGNS(__vsad), BOTH_SIGNS(__vmin), BOTH_SIGNS(__vmax);
  BOTH_SIGNS(__vcmplt), BOTH_SIGNS(__vcmple), BOTH_SIGNS(__vcmpgt), BOTH_SIGNS(__vcmpge);
  BOTH_SIGNS(__vsetlt), BOTH_SIGNS(__vsetle), BOTH_SIGNS(__vsetgt), BOTH_SIGNS(__vsetge);
}

#define DPX(name)                                                                       \
  SWEEP(name##_s32(a, b, c)), SWEEP(name##_u32(a, b, c)), SWEEP(name##_s16x2(a, b, c)), \
      SWEEP(name##_u16x2(a, b, c)), SWEEP(name##_s32_relu(a, b, c)), SWEEP(name##_s16x2_relu(a, b, c))
#define DPX_WHICH(name)                                                                                 \
  SWEEP(name##_s32(a, b, &flags[0])), SWEEP(name##_u32(a, b, &flags[1])),                               \
      SWEEP(name##_s16x2(a, b, &flags[2], &flags[3])), SWEEP(name##_u16x2(a, b, &flags[4], &flags[5])), \
      SWEEP(pack(#name, flags))

__device__ void dpx(const Inputs& in, Recorder& out) {
  const unsigned a = in.u[0], b = in.u[1], c = in.u[2];
  bool flags[6];
  const auto pack = [](const char*, const bool* f) {
    return f[0] | f[1] << 1 | f[2] << 2 | f[3] << 3 | f[4] << 4 | f[5] << 5;
  };
  DPX(__vimin3), DPX(__vimax3), DPX(__viaddmin), DPX(__viaddmax), DPX_WHICH(__vibmin), DPX_WHICH(__vibmax);
  SWEEP(__vimin_s32_relu(a, b)), SWEEP(__vimax_s32_relu(a, b)), SWEEP(__vimin_s16x2_relu(a, b)),
      SWEEP(__vimax_s16x2_relu(a, b));
}

__device__ void rounding(const Inputs& in, Recorder& out) {
  const float a = in.f[0], b = in.f[1], c = in.f[2];
  const double x = in.d[0], y = in.d[1], z = in.d[2];
  ALL_MODES(__fadd, a, b), ALL_MODES(__fsub, a, b), ALL_MODES(__fmul, a, b), ALL_MODES(__fdiv, a, b);
  ALL_MODES(__frcp, a), ALL_MODES(__fsqrt, a), ALL_MODES(__fmaf, a, b, c), ALL_MODES(__fmaf_ieee, a, b, c);
  ALL_MODES(__dadd, x, y), ALL_MODES(__dsub, x, y), ALL_MODES(__dmul, x, y), ALL_MODES(__ddiv, x, y);
  ALL_MODES(__drcp, x), ALL_MODES(__dsqrt, x), ALL_MODES(__fma, x, y, z);
  SWEEP(__frsqrt_rn(a)), SWEEP(__saturatef(a) + 0.0f);
  SWEEP(__fadd_rn(__fmul_rn(a, b), c)), SWEEP(__dadd_rn(__dmul_rn(x, y), z)), SWEEP(__fmul_rn(a, b) + c);
}

__device__ void conversions(const Inputs& in, Recorder& out) {
  const float f = in.f[1];
  const double d = in.d[1];
  const unsigned u = in.u[1];
  const unsigned long long l = in.l[1];
  ALL_MODES(__float2int, f), ALL_MODES(__float2uint, f), ALL_MODES(__float2ll, f), ALL_MODES(__float2ull, f);
  ALL_MODES(__double2int, d), ALL_MODES(__double2uint, d), ALL_MODES(__double2ll, d),
      ALL_MODES(__double2ull, d);
  ALL_MODES(__int2float, u), ALL_MODES(__uint2float, u), ALL_MODES(__ll2float, l), ALL_MODES(__ull2float, l);
  ALL_MODES(__ll2double, l), ALL_MODES(__ull2double, l), ALL_MODES(__double2float, d);
  SWEEP(__hiloint2double(u, l)), SWEEP(__double2hiint(__longlong_as_double(l))),
      SWEEP(__double2loint(__longlong_as_double(l)));
}

int main(int argc, char** argv) {
  sweep::Session session("intrinsics", argc, argv);
  session.run<integers>("integers");
  session.run<extremes>("extremes");
  session.run<simd>("simd");
  session.run<dpx>("dpx");
  session.run<rounding>("rounding");
  session.run<conversions>("conversions");
  return session.finish();
}
