// CUDA's functions on a 16-bit floating-point type, where HIP lacks them or gives other results. CUDA has the
// same set for half and for bfloat16, so this header is included once for each, and has no guard. It
// consumes:
//
//   RULES_HIP_HALF                 the type
//   RULES_HIP_PAIR                 the type that packs two of them
//   RULES_HIP_NAME(before, after)  the name of a function that has the type's name in the middle
#include <rules_hip/round.h>

#define RULES_HIP_TO_FLOAT RULES_HIP_NAME(__, 2float)
#define RULES_HIP_FROM_FLOAT RULES_HIP_NAME(__float2, )

#include <rules_hip/half/packing.h>

#ifdef __HIP__
#include <rules_hip/device/atomics.h>
#include <rules_hip/device/cache_hints.h>
#include <rules_hip/half/arithmetic.h>
#include <rules_hip/half/comparisons.h>
#include <rules_hip/half/conversions.h>
#endif

#undef RULES_HIP_FROM_FLOAT
#undef RULES_HIP_TO_FLOAT
#undef RULES_HIP_NAME
#undef RULES_HIP_PAIR
#undef RULES_HIP_HALF
