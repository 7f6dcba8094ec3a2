// Hides clang's min and max for mixed types, which return double. See __clang_hip_math.h.
#ifdef RULES_HIP_PRELUDE
// What clang's header includes comes first, out of the macros' reach.
#include <limits>
#include <type_traits>
#include <utility>
#define min __rules_hip_clang_min
#define max __rules_hip_clang_max
#endif

#include_next <__clang_hip_cmath.h>

#ifdef RULES_HIP_PRELUDE
// Clang includes this one next, and version 19 calls max there.
#include <__clang_cuda_complex_builtins.h>
#undef min
#undef max
#endif
