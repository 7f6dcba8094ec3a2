// Force-included in every .cu and .hip file unless compat = "off": what nvcc provides without an #include.
//
// The rules precompile this header, so it must not depend on the file that includes it.
#ifndef RULES_HIP_PRELUDE_H_
#define RULES_HIP_PRELUDE_H_

#include <rules_hip/device/hip_runtime.h>

#include <rules_hip/device/atomics.h>
#include <rules_hip/device/cache_hints.h>
#include <rules_hip/device/conversions.h>
#include <rules_hip/device/indices.h>
#include <rules_hip/device/integer.h>
#include <rules_hip/device/library.h>
#include <rules_hip/device/math.h>
#include <rules_hip/device/min_max.h>
#include <rules_hip/device/qualifiers.h>
#include <rules_hip/device/rounding.h>
#include <rules_hip/device/simd.h>
#include <rules_hip/device/surfaces.h>
#include <rules_hip/device/system.h>
#include <rules_hip/respelled.h>
#include <rules_hip/warp/reduce.h>
#include <rules_hip/warp/shuffle.h>
#include <rules_hip/warp/vote.h>

#include <cuda_runtime.h>

// nvcc's own headers bring these in, and programs rely on that.
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Last, because they change what the headers above would declare.
#include <rules_hip/generated/nvcc.h>

#endif  // RULES_HIP_PRELUDE_H_
