// A multiply-add of bfloat16 that rounds once. HIP's rounds to float first, which can make a tie of what was
// none.
#ifndef RULES_HIP_HALF_BFLOAT16_FMA_H_
#define RULES_HIP_HALF_BFLOAT16_FMA_H_

#include <hip/hip_bf16.h>
#include <rules_hip/device/rounding.h>

RULES_HIP_DEVICE __hip_bfloat16 __hfma(__hip_bfloat16 a, __hip_bfloat16 b,
                                       __hip_bfloat16 c) RULES_HIP_OVERRIDE {
  const float x = __bfloat162float(a), y = __bfloat162float(b), z = __bfloat162float(c);
  // A float holds the product exactly.
  float error;
  rules_hip::rounded::two_sum(x * y, z, error);
  return __float2bfloat16(rules_hip::to_odd(__builtin_fmaf(x, y, z), error));
}

RULES_HIP_DEVICE __hip_bfloat162 __hfma2(__hip_bfloat162 a, __hip_bfloat162 b,
                                         __hip_bfloat162 c) RULES_HIP_OVERRIDE {
  return __hip_bfloat162(__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y));
}

#endif  // RULES_HIP_HALF_BFLOAT16_FMA_H_
