// The integer functions of <cuda/cmath>.
#ifndef RULES_HIP_LIBCXX_MATH_H_
#define RULES_HIP_LIBCXX_MATH_H_

#include <rules_hip/libcxx/bit.h>

#include <cmath>

namespace cuda {

template <typename A, typename B>
constexpr ::std::common_type_t<A, B> ceil_div(A a, B b) noexcept {
  return a / b + (a % b != 0);
}

template <typename A, typename B>
constexpr ::std::common_type_t<A, B> round_up(A a, B b) noexcept {
  return cuda::ceil_div(a, b) * b;
}

template <typename A, typename B>
constexpr ::std::common_type_t<A, B> round_down(A a, B b) noexcept {
  return a / b * b;
}

#define RULES_HIP_BY_BITS(Result, name, answer)                   \
  template <typename T>                                           \
  constexpr Result name(T value) noexcept {                       \
    const auto x = static_cast<::std::make_unsigned_t<T>>(value); \
    return answer;                                                \
  }
RULES_HIP_BY_BITS(int, ilog2, std::bit_width(x) - 1)
RULES_HIP_BY_BITS(bool, is_power_of_two, std::has_single_bit(x))
RULES_HIP_BY_BITS(T, next_power_of_two, std::bit_ceil(x))
RULES_HIP_BY_BITS(T, prev_power_of_two, std::bit_floor(x))
#undef RULES_HIP_BY_BITS

}  // namespace cuda

#endif  // RULES_HIP_LIBCXX_MATH_H_
