// C++23's expected, which libcu++ has in older dialects too.
#ifndef RULES_HIP_LIBCXX_EXPECTED_H_
#define RULES_HIP_LIBCXX_EXPECTED_H_

#include <rules_hip/libcxx/choice.h>

#include <exception>

namespace cuda::std {

struct unexpect_t {};
inline constexpr unexpect_t unexpect{};

template <typename E>
class unexpected {
 public:
  constexpr explicit unexpected(E error) : error_(::std::move(error)) {}
  constexpr const E& error() const noexcept { return error_; }
  constexpr E& error() noexcept { return error_; }

 private:
  E error_;
};

template <typename E>
class bad_expected_access : public exception, public unexpected<E> {
 public:
  explicit bad_expected_access(E error) : unexpected<E>(::std::move(error)) {}
  const char* what() const noexcept override { return "bad access to cuda::std::expected"; }
};

template <typename T, typename E>
class expected {
  using Value = conditional_t<is_void_v<T>, rules_hip::Nothing, T>;

 public:
  using value_type = T;
  using error_type = E;
  using unexpected_type = unexpected<E>;

  constexpr expected() : expected(in_place) {}
  template <
      typename U = Value,
      rules_hip::If<conjunction_v<negation<is_same<decay_t<U>, expected>>, is_convertible<U, Value>>> = 0>
  constexpr expected(U&& value) : expected(in_place, ::std::forward<U>(value)) {}
  template <typename F>
  constexpr expected(unexpected<F> failure) : expected(unexpect, ::std::move(failure.error())) {}
  template <typename... Arguments>
  constexpr explicit expected(in_place_t, Arguments&&... arguments)
      : choice_(rules_hip::Index<0>(), ::std::forward<Arguments>(arguments)...) {}
  template <typename... Arguments>
  constexpr explicit expected(unexpect_t, Arguments&&... arguments)
      : choice_(rules_hip::Index<1>(), ::std::forward<Arguments>(arguments)...) {}

  template <typename... Arguments>
  constexpr Value& emplace(Arguments&&... arguments) {
    return choice_.template emplace<0>(::std::forward<Arguments>(arguments)...);
  }

  constexpr bool has_value() const noexcept { return choice_.index == 0; }
  constexpr explicit operator bool() const noexcept { return has_value(); }
  constexpr Value* operator->() noexcept { return __builtin_addressof(**this); }
  constexpr const Value* operator->() const noexcept { return __builtin_addressof(**this); }

#define RULES_HIP_ACCESS(qualifiers, cast)                                                           \
  constexpr Value qualifiers operator*() qualifiers noexcept { return cast(choice_.all.head); }      \
  constexpr E qualifiers error() qualifiers noexcept { return cast(choice_.all.tail.head); }         \
  constexpr Value qualifiers value() qualifiers {                                                    \
    if (!has_value()) rules_hip::throw_or_trap<bad_expected_access<E>>(error());                     \
    return cast(**this);                                                                             \
  }                                                                                                  \
  template <typename U>                                                                              \
  constexpr Value value_or(U&& otherwise) qualifiers {                                               \
    return has_value() ? cast(**this) : static_cast<Value>(::std::forward<U>(otherwise));            \
  }                                                                                                  \
  template <typename Function>                                                                       \
  constexpr auto and_then(Function&& function) qualifiers {                                          \
    using Result = decay_t<decltype(function(cast(**this)))>;                                        \
    return has_value() ? function(cast(**this)) : Result(unexpect, cast(error()));                   \
  }                                                                                                  \
  template <typename Function>                                                                       \
  constexpr auto transform(Function&& function) qualifiers {                                         \
    using Result = expected<decay_t<decltype(function(cast(**this)))>, E>;                           \
    return has_value() ? Result(in_place, function(cast(**this))) : Result(unexpect, cast(error())); \
  }                                                                                                  \
  template <typename Function>                                                                       \
  constexpr auto or_else(Function&& function) qualifiers {                                           \
    using Result = decay_t<decltype(function(cast(error())))>;                                       \
    return has_value() ? Result(in_place, cast(**this)) : function(cast(error()));                   \
  }
  RULES_HIP_EACH_REFERENCE(RULES_HIP_ACCESS)
#undef RULES_HIP_ACCESS

  friend constexpr bool operator==(const expected& a, const expected& b) {
    if (!a || !b) return !a && !b && a.error() == b.error();
    if constexpr (is_void_v<T>) {
      return true;
    } else {
      return *a == *b;
    }
  }
  friend constexpr bool operator!=(const expected& a, const expected& b) { return !(a == b); }

 private:
  rules_hip::Choice<Value, E> choice_;
};

}  // namespace cuda::std

#endif  // RULES_HIP_LIBCXX_EXPECTED_H_
