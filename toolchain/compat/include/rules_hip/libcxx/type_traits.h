// The traits of C++20 and C++23 that libcu++ has in older dialects too.
#ifndef RULES_HIP_LIBCXX_TYPE_TRAITS_H_
#define RULES_HIP_LIBCXX_TYPE_TRAITS_H_

#include <rules_hip/libcxx/std.h>

#include <functional>
#include <type_traits>
#include <utility>

namespace cuda {
namespace std {

#if __cplusplus < 202002L
template <typename T>
struct remove_cvref : remove_cv<remove_reference_t<T>> {};
template <typename T>
using remove_cvref_t = typename remove_cvref<T>::type;

template <typename T>
struct type_identity : enable_if<true, T> {};
template <typename T>
using type_identity_t = typename type_identity<T>::type;

template <typename T>
struct is_bounded_array : integral_constant<bool, extent<T>::value != 0> {};
template <typename T>
constexpr bool is_bounded_array_v = is_bounded_array<T>::value;

template <typename T>
struct is_unbounded_array : integral_constant<bool, is_array<T>::value && extent<T>::value == 0> {};
template <typename T>
constexpr bool is_unbounded_array_v = is_unbounded_array<T>::value;

constexpr bool is_constant_evaluated() noexcept { return __builtin_is_constant_evaluated(); }
#endif

}  // namespace std
}  // namespace cuda

namespace rules_hip {

// What make_pair and make_tuple store of an argument: its value, or the reference that it wraps.
template <typename T>
struct Unwrap : std::enable_if<true, T> {};
template <typename T>
struct Unwrap<std::reference_wrapper<T>> : std::enable_if<true, T&> {};
template <typename T>
using Stored = typename Unwrap<std::decay_t<T>>::type;

}  // namespace rules_hip

#endif  // RULES_HIP_LIBCXX_TYPE_TRAITS_H_
