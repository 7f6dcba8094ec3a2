// The standard library's tuple, with assignments that device code can call.
#ifndef RULES_HIP_LIBCXX_TUPLE_H_
#define RULES_HIP_LIBCXX_TUPLE_H_

#include <rules_hip/libcxx/array.h>
#include <rules_hip/libcxx/utility.h>

#include <tuple>

namespace rules_hip {

// Thrust's tuple is this one under CUDA, and another under ROCm. Its headers specialise this to convert the
// two.
template <typename Other, typename = void>
struct TupleBridge {};

}  // namespace rules_hip

namespace cuda {
namespace std {

template <typename... T>
class tuple : public ::std::tuple<T...> {
  using Base = ::std::tuple<T...>;

 public:
  tuple() = default;
  tuple(const tuple&) = default;
  tuple(tuple&&) = default;
  // Device code cannot call an inherited constructor.
  template <size_t kSize = sizeof...(T), rules_hip::If<kSize != 0> = 0>
  constexpr tuple(const T&... values) : Base(values...) {}
  template <
      typename... U,
      rules_hip::If<sizeof...(U) == sizeof...(T) && !is_same<void(decay_t<U>...), void(tuple)>::value> = 0,
      rules_hip::If<is_constructible<Base, U...>::value> = 0>
  constexpr tuple(U&&... values) : Base(::std::forward<U>(values)...) {}
  template <typename... U, rules_hip::If<is_constructible<Base, const ::std::tuple<U...>&>::value> = 0>
  constexpr tuple(const ::std::tuple<U...>& other) : Base(other) {}
  template <typename... U, rules_hip::If<is_constructible<Base, ::std::tuple<U...>>::value> = 0>
  constexpr tuple(::std::tuple<U...>&& other) : Base(::std::move(other)) {}
  template <typename A, typename B, rules_hip::If<is_constructible<Base, const A&, const B&>::value> = 0>
  constexpr tuple(const pair<A, B>& other) : Base(other.first, other.second) {}

  template <typename Other, rules_hip::If<rules_hip::TupleBridge<Other>::kSize == sizeof...(T)> = 0>
  constexpr tuple(const Other& other)
      : tuple(rules_hip::TupleBridge<Other>::template read<tuple>(other, index_sequence_for<T...>())) {}
  template <typename Other, rules_hip::If<rules_hip::TupleBridge<Other>::kSize == sizeof...(T)> = 0>
  constexpr operator Other() const {
    return rules_hip::TupleBridge<Other>::make(*this, index_sequence_for<T...>());
  }

  constexpr tuple& operator=(const tuple& other) { return assign(other, index_sequence_for<T...>()); }
  constexpr tuple& operator=(tuple&& other) { return assign(::std::move(other), index_sequence_for<T...>()); }
  template <typename Other, rules_hip::If<tuple_size<decay_t<Other>>::value == sizeof...(T)> = 0>
  constexpr tuple& operator=(Other&& other) {
    return assign(::std::forward<Other>(other), index_sequence_for<T...>());
  }

  constexpr void swap(tuple& other) { swap(other, index_sequence_for<T...>()); }
  friend constexpr void swap(tuple& a, tuple& b) { a.swap(b); }

 private:
  template <typename Other, size_t... kIndex>
  constexpr tuple& assign(Other&& other, index_sequence<kIndex...>) {
    (void)initializer_list<int>{(void(get<kIndex>(*this) = get<kIndex>(::std::forward<Other>(other))), 0)...};
    return *this;
  }
  template <size_t... kIndex>
  constexpr void swap(tuple& other, index_sequence<kIndex...>) {
    (void)initializer_list<int>{(cuda::std::swap(get<kIndex>(*this), get<kIndex>(other)), 0)...};
  }
};

#ifdef __cpp_deduction_guides
template <typename... T>
RULES_HIP_GUIDE tuple(T...) -> tuple<T...>;
template <typename A, typename B>
RULES_HIP_GUIDE tuple(pair<A, B>) -> tuple<A, B>;
#endif

}  // namespace std
}  // namespace cuda

template <typename... T>
struct std::tuple_size<cuda::std::tuple<T...>> : tuple_size<tuple<T...>> {};
template <std::size_t kIndex, typename... T>
struct std::tuple_element<kIndex, cuda::std::tuple<T...>> : tuple_element<kIndex, tuple<T...>> {};

namespace rules_hip {

template <typename Tuple>
using IndicesOf = std::make_index_sequence<std::tuple_size<std::decay_t<Tuple>>::value>;

template <typename Function, typename Tuple, std::size_t... kIndex>
constexpr decltype(auto) apply_at(Function&& function, Tuple&& all, std::index_sequence<kIndex...>) {
  return cuda::std::invoke(std::forward<Function>(function),
                           cuda::std::get<kIndex>(std::forward<Tuple>(all))...);
}

template <typename Tuple, std::size_t... kIndex>
constexpr auto as_standard_tuple(Tuple&& all, std::index_sequence<kIndex...>) {
  return std::tuple<std::tuple_element_t<kIndex, std::decay_t<Tuple>>...>(
      cuda::std::get<kIndex>(std::forward<Tuple>(all))...);
}

template <typename... T>
constexpr cuda::std::tuple<T...> from_standard_tuple(std::tuple<T...>&& all) {
  return cuda::std::tuple<T...>(std::move(all));
}

template <typename T, typename Tuple, std::size_t... kIndex>
constexpr T make_from(Tuple&& all, std::index_sequence<kIndex...>) {
  return T(cuda::std::get<kIndex>(std::forward<Tuple>(all))...);
}

}  // namespace rules_hip

namespace cuda {
namespace std {

template <typename... T>
constexpr tuple<rules_hip::Stored<T>...> make_tuple(T&&... values) {
  return tuple<rules_hip::Stored<T>...>(::std::forward<T>(values)...);
}

template <typename... T>
constexpr tuple<T&...> tie(T&... objects) noexcept {
  return tuple<T&...>(objects...);
}

template <typename... T>
constexpr tuple<T&&...> forward_as_tuple(T&&... values) noexcept {
  return tuple<T&&...>(::std::forward<T>(values)...);
}

template <typename... Tuples>
constexpr auto tuple_cat(Tuples&&... tuples) {
  return rules_hip::from_standard_tuple(::std::tuple_cat(
      rules_hip::as_standard_tuple(::std::forward<Tuples>(tuples), rules_hip::IndicesOf<Tuples>())...));
}

template <typename Function, typename Tuple>
constexpr decltype(auto) apply(Function&& function, Tuple&& all) {
  return rules_hip::apply_at(::std::forward<Function>(function), ::std::forward<Tuple>(all),
                             rules_hip::IndicesOf<Tuple>());
}

template <typename T, typename Tuple>
constexpr T make_from_tuple(Tuple&& all) {
  return rules_hip::make_from<T>(::std::forward<Tuple>(all), rules_hip::IndicesOf<Tuple>());
}

}  // namespace std
}  // namespace cuda

#endif  // RULES_HIP_LIBCXX_TUPLE_H_
