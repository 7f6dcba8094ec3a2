// C++20's concepts, which libcu++ has as constants in older dialects.
#ifndef RULES_HIP_LIBCXX_CONCEPTS_H_
#define RULES_HIP_LIBCXX_CONCEPTS_H_

#include <rules_hip/libcxx/type_traits.h>

#if __cplusplus >= 202002L
#include <concepts>
#else
namespace cuda::std {

template <typename A, typename B>
inline constexpr bool same_as = is_same_v<A, B>;
template <typename Derived, typename Base>
inline constexpr bool derived_from =
    is_base_of_v<Base, Derived> && is_convertible_v<const Derived*, const Base*>;
template <typename From, typename To>
inline constexpr bool convertible_to = is_convertible_v<From, To>;
template <typename T, typename... Arguments>
inline constexpr bool constructible_from =
    is_nothrow_destructible_v<T> && is_constructible_v<T, Arguments...>;
template <typename Function, typename... Arguments>
inline constexpr bool invocable = is_invocable_v<Function, Arguments...>;
template <typename T>
inline constexpr bool integral = is_integral_v<T>;
template <typename T>
inline constexpr bool signed_integral = integral<T> && is_signed_v<T>;
template <typename T>
inline constexpr bool unsigned_integral = integral<T> && !is_signed_v<T>;
template <typename T>
inline constexpr bool floating_point = is_floating_point_v<T>;

}  // namespace cuda::std
#endif

#endif  // RULES_HIP_LIBCXX_CONCEPTS_H_
