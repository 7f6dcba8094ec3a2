// optional. The standard library's cannot change its value in device code before C++20.
#ifndef RULES_HIP_LIBCXX_OPTIONAL_H_
#define RULES_HIP_LIBCXX_OPTIONAL_H_

#include <rules_hip/libcxx/choice.h>

#include <optional>

namespace cuda::std {

template <typename T>
class optional;

}  // namespace cuda::std

namespace rules_hip {

template <typename T>
constexpr bool kIsOptional = std::is_same_v<T, std::nullopt_t>;
template <typename T>
constexpr bool kIsOptional<cuda::std::optional<T>> = true;

}  // namespace rules_hip

namespace cuda::std {

template <typename T>
class optional {
  using Empty = rules_hip::Index<0>;
  using Full = rules_hip::Index<1>;
  template <typename U>
  static constexpr bool kIsValue = !is_same_v<decay_t<U>, optional> && !is_same_v<decay_t<U>, in_place_t>;
  template <typename U, bool kImplicit>
  using IfMadeOf =
      rules_hip::If<conjunction_v<bool_constant<kIsValue<U>>, is_constructible<T, U>,
                                  is_same<typename is_convertible<U, T>::type, bool_constant<kImplicit>>>>;

 public:
  using value_type = T;

  constexpr optional() noexcept : choice_(Empty()) {}
  constexpr optional(nullopt_t) noexcept : optional() {}
  template <typename... Arguments>
  constexpr explicit optional(in_place_t, Arguments&&... arguments)
      : choice_(Full(), ::std::forward<Arguments>(arguments)...) {}
  template <typename U = T, IfMadeOf<U, true> = 0>
  constexpr optional(U&& value) : choice_(Full(), ::std::forward<U>(value)) {}
  template <typename U = T, IfMadeOf<U, false> = 0>
  constexpr explicit optional(U&& value) : choice_(Full(), ::std::forward<U>(value)) {}
  template <typename U, rules_hip::If<!is_same_v<U, T> && !is_constructible_v<T, const optional<U>&> &&
                                      is_constructible_v<T, const U&>> = 0>
  constexpr optional(const optional<U>& other) : optional(other ? optional(in_place, *other) : optional()) {}

  // Every other assignment converts its right side, and so `= {}` empties.
  constexpr optional& operator=(nullopt_t) noexcept { return reset(), *this; }

  template <typename... Arguments>
  constexpr T& emplace(Arguments&&... arguments) {
    reset();
    return choice_.template emplace<1>(::std::forward<Arguments>(arguments)...);
  }
  constexpr void reset() noexcept { choice_.template emplace<0>(); }
  constexpr void swap(optional& other) { cuda::std::swap(choice_, other.choice_); }
  friend constexpr void swap(optional& a, optional& b) { a.swap(b); }

  constexpr bool has_value() const noexcept { return choice_.index == 1; }
  constexpr explicit operator bool() const noexcept { return has_value(); }
  constexpr T* operator->() noexcept { return __builtin_addressof(**this); }
  constexpr const T* operator->() const noexcept { return __builtin_addressof(**this); }

#define RULES_HIP_ACCESS(qualifiers, cast)                                                       \
  constexpr T qualifiers operator*() qualifiers noexcept { return cast(choice_.all.tail.head); } \
  constexpr T qualifiers value() qualifiers {                                                    \
    if (!has_value()) rules_hip::throw_or_trap<bad_optional_access>();                           \
    return cast(**this);                                                                         \
  }                                                                                              \
  template <typename U = T>                                                                      \
  constexpr T value_or(U&& otherwise) qualifiers {                                               \
    return has_value() ? cast(**this) : static_cast<T>(::std::forward<U>(otherwise));            \
  }                                                                                              \
  template <typename Function>                                                                   \
  constexpr auto and_then(Function&& function) qualifiers {                                      \
    using Result = decay_t<decltype(cuda::std::invoke(function, cast(**this)))>;                 \
    return has_value() ? cuda::std::invoke(function, cast(**this)) : Result();                   \
  }                                                                                              \
  template <typename Function>                                                                   \
  constexpr auto transform(Function&& function) qualifiers {                                     \
    using Result = optional<decay_t<decltype(cuda::std::invoke(function, cast(**this)))>>;       \
    return has_value() ? Result(in_place, cuda::std::invoke(function, cast(**this))) : Result(); \
  }                                                                                              \
  template <typename Function>                                                                   \
  constexpr optional or_else(Function&& function) qualifiers {                                   \
    return has_value() ? cast(*this) : optional(function());                                     \
  }
  RULES_HIP_EACH_REFERENCE(RULES_HIP_ACCESS)
#undef RULES_HIP_ACCESS

 private:
  rules_hip::Choice<rules_hip::Nothing, T> choice_;
};

template <typename T>
RULES_HIP_GUIDE optional(T) -> optional<T>;

template <typename T>
constexpr optional<decay_t<T>> make_optional(T&& value) {
  return optional<decay_t<T>>(in_place, ::std::forward<T>(value));
}

template <typename T, typename... Arguments>
constexpr optional<T> make_optional(Arguments&&... arguments) {
  return optional<T>(in_place, ::std::forward<Arguments>(arguments)...);
}

// An empty optional comes before every value.
#define RULES_HIP_COMPARE(op)                                                      \
  template <typename A, typename B>                                                \
  constexpr bool operator op(const optional<A>& a, const optional<B>& b) {         \
    return a && b ? bool(*a op * b) : a.has_value() op b.has_value();              \
  }                                                                                \
  template <typename A>                                                            \
  constexpr bool operator op(const optional<A>& a, nullopt_t) {                    \
    return int(a.has_value()) op 0;                                                \
  }                                                                                \
  template <typename B>                                                            \
  constexpr bool operator op(nullopt_t, const optional<B>& b) {                    \
    return 0 op int(b.has_value());                                                \
  }                                                                                \
  template <typename A, typename B, rules_hip::If<!rules_hip::kIsOptional<B>> = 0> \
  constexpr bool operator op(const optional<A>& a, const B& b) {                   \
    return a ? bool(*a op b) : 0 op 1;                                             \
  }                                                                                \
  template <typename A, typename B, rules_hip::If<!rules_hip::kIsOptional<A>> = 0> \
  constexpr bool operator op(const A& a, const optional<B>& b) {                   \
    return b ? bool(a op * b) : 1 op 0;                                            \
  }
RULES_HIP_EACH_COMPARISON(RULES_HIP_COMPARE)
#undef RULES_HIP_COMPARE

}  // namespace cuda::std

#endif  // RULES_HIP_LIBCXX_OPTIONAL_H_
