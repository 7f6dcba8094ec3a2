#include "tests/conformance/device/host_types.h"

// A project's own operator, in a host file.
static void operator+=(float4& a, float4 b) { a.w += b.x + b.y + b.z; }

__nv_bfloat162 scale_on_host(__nv_bfloat162 pair, __nv_bfloat16 factor) {
  pair.x *= factor;
  return __floats2bfloat162_rn(__low2float(pair), __high2float(pair) * __bfloat162float(factor));
}

float sum_on_host(const float4& quad, const __half& extra, __nv_fp8_e4m3 small) {
  float4 sum = {};
  sum += quad;
  return sum.w + __half2float(__ushort_as_half(__half_as_ushort(extra))) + static_cast<float>(small);
}
