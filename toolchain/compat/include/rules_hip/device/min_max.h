// CUDA's global min and max, for host and device code. __clang_hip_math.h has put clang's out of the way.
#ifndef RULES_HIP_DEVICE_MIN_MAX_H_
#define RULES_HIP_DEVICE_MIN_MAX_H_

#include <rules_hip/attributes.h>

// Being for one type each, these are preferred to std::min and to a project's own template, as CUDA's are.
#define RULES_HIP_INTEGER_PAIR(min_name, max_name, T)                                           \
  RULES_HIP_SHIM RULES_HIP_HOST_DEVICE constexpr T min_name(T a, T b) { return b < a ? b : a; } \
  RULES_HIP_SHIM RULES_HIP_HOST_DEVICE constexpr T max_name(T a, T b) { return a < b ? b : a; }
RULES_HIP_INTEGER_PAIR(min, max, int)
RULES_HIP_INTEGER_PAIR(min, max, unsigned)
RULES_HIP_INTEGER_PAIR(min, max, long)
RULES_HIP_INTEGER_PAIR(min, max, unsigned long)
RULES_HIP_INTEGER_PAIR(min, max, long long)
RULES_HIP_INTEGER_PAIR(min, max, unsigned long long)
RULES_HIP_INTEGER_PAIR(umin, umax, unsigned)
RULES_HIP_INTEGER_PAIR(llmin, llmax, long long)
RULES_HIP_INTEGER_PAIR(ullmin, ullmax, unsigned long long)
#undef RULES_HIP_INTEGER_PAIR

RULES_HIP_SHIM RULES_HIP_HOST_DEVICE constexpr float min(float a, float b) { return __builtin_fminf(a, b); }
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE constexpr float max(float a, float b) { return __builtin_fmaxf(a, b); }
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE constexpr double min(double a, double b) { return __builtin_fmin(a, b); }
RULES_HIP_SHIM RULES_HIP_HOST_DEVICE constexpr double max(double a, double b) { return __builtin_fmax(a, b); }

namespace rules_hip {

// The type in which two different kinds of number are compared. C++'s usual conversions agree with each of
// CUDA's mixed overloads: min(int, unsigned) is unsigned.
template <typename Left, typename Right>
using Mixed = typename std::enable_if<std::is_arithmetic<Left>::value && std::is_arithmetic<Right>::value &&
                                          !std::is_same<Left, Right>::value,
                                      std::common_type<Left, Right, int>>::type::type;

}  // namespace rules_hip

template <typename Left, typename Right, typename... None, rules_hip::IfNone<None...> = 0,
          typename T = rules_hip::Mixed<Left, Right>>
RULES_HIP_HOST_DEVICE constexpr T min(Left a, Right b, None...) {
  return min<0>(static_cast<T>(a), static_cast<T>(b));
}

template <typename Left, typename Right, typename... None, rules_hip::IfNone<None...> = 0,
          typename T = rules_hip::Mixed<Left, Right>>
RULES_HIP_HOST_DEVICE constexpr T max(Left a, Right b, None...) {
  return max<0>(static_cast<T>(a), static_cast<T>(b));
}

#endif  // RULES_HIP_DEVICE_MIN_MAX_H_
