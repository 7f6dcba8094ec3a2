// HIP's bfloat16, made to suit CUDA's float2 and to convert from 64-bit integers.
#if defined(RULES_HIP_PRELUDE) && !defined(_HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_)
#include <rules_hip/round.h>

// What HIP's header includes comes first, out of the macros' reach.
#include <algorithm>
#include <climits>
#include <cmath>
#if defined(__AVX512BF16__) && !defined(__HIP_DEVICE_COMPILE__)
#include <immintrin.h>
#endif

#pragma push_macro("ret")
#pragma push_macro("protected")
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wkeyword-macro"
#undef ret
#undef protected
// It calls a constructor in `float2 ret(x, y)`.
#define ret(x, y) \
  ret { x, y }
// The class has no other place at which a member could be added.
#define protected                                                                                 \
 public:                                                                                          \
  template <typename T, rules_hip::If<rules_hip::IsLong<T>::value> = 0>                           \
  __host__ __device__ __hip_bfloat16(T value) : __hip_bfloat16(rules_hip::to_odd_float(value)) {} \
  template <typename T, rules_hip::If<rules_hip::IsLong<T>::value> = 0>                           \
  __host__ __device__ __hip_bfloat16& operator=(T value) {                                        \
    return *this = rules_hip::to_odd_float(value);                                                \
  }                                                                                               \
 protected

namespace rules_hip {
template <typename T>
struct IsLong
    : std::integral_constant<bool, std::is_same<T, long>::value || std::is_same<T, long long>::value ||
                                       std::is_same<T, unsigned long>::value ||
                                       std::is_same<T, unsigned long long>::value> {};
}  // namespace rules_hip

#include_next <hip/hip_bf16.h>
#pragma clang diagnostic pop
#pragma pop_macro("protected")
#pragma pop_macro("ret")
#else
#include_next <hip/hip_bf16.h>
#endif
