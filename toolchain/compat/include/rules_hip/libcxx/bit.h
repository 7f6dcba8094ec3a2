// C++20's <bit>, which libcu++ has in older dialects too.
#ifndef RULES_HIP_LIBCXX_BIT_H_
#define RULES_HIP_LIBCXX_BIT_H_

#include <rules_hip/libcxx/type_traits.h>

namespace cuda {
namespace std {

enum class endian { little = __ORDER_LITTLE_ENDIAN__, big = __ORDER_BIG_ENDIAN__, native = __BYTE_ORDER__ };

template <typename To, typename From>
constexpr To bit_cast(const From& from) noexcept {
  return __builtin_bit_cast(To, from);
}

#define RULES_HIP_UNSIGNED template <typename T, rules_hip::If<is_unsigned<T>::value && sizeof(T) <= 8> = 0>

RULES_HIP_UNSIGNED constexpr int popcount(T x) noexcept { return __builtin_popcountll(x); }
RULES_HIP_UNSIGNED constexpr int bit_width(T x) noexcept { return x == 0 ? 0 : 64 - __builtin_clzll(x); }
RULES_HIP_UNSIGNED constexpr int countl_zero(T x) noexcept { return 8 * sizeof(T) - bit_width(x); }
RULES_HIP_UNSIGNED constexpr int countr_zero(T x) noexcept {
  return x == 0 ? 8 * sizeof(T) : __builtin_ctzll(x);
}
RULES_HIP_UNSIGNED constexpr int countl_one(T x) noexcept { return countl_zero(T(~x)); }
RULES_HIP_UNSIGNED constexpr int countr_one(T x) noexcept { return countr_zero(T(~x)); }
RULES_HIP_UNSIGNED constexpr bool has_single_bit(T x) noexcept { return popcount(x) == 1; }
RULES_HIP_UNSIGNED constexpr T bit_floor(T x) noexcept { return x == 0 ? 0 : T(1) << (bit_width(x) - 1); }
RULES_HIP_UNSIGNED constexpr T bit_ceil(T x) noexcept { return x <= 1 ? 1 : T(1) << bit_width(T(x - 1)); }

RULES_HIP_UNSIGNED constexpr T rotl(T x, int steps) noexcept {
  constexpr unsigned kMask = 8 * sizeof(T) - 1;
  return x << (unsigned(steps) & kMask) | x >> (-unsigned(steps) & kMask);
}
RULES_HIP_UNSIGNED constexpr T rotr(T x, int steps) noexcept { return rotl(x, -(steps % 64)); }

#undef RULES_HIP_UNSIGNED

template <typename T, rules_hip::If<is_integral<T>::value && sizeof(T) <= 8> = 0>
constexpr T byteswap(T x) noexcept {
  return static_cast<T>(__builtin_bswap64(x) >> (64 - 8 * sizeof(T)));
}

}  // namespace std
}  // namespace cuda

#endif  // RULES_HIP_LIBCXX_BIT_H_
