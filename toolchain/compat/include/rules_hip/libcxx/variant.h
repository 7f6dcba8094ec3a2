// variant. The standard library's cannot change or check its alternative in device code.
#ifndef RULES_HIP_LIBCXX_VARIANT_H_
#define RULES_HIP_LIBCXX_VARIANT_H_

#include <rules_hip/libcxx/choice.h>

#include <variant>

namespace rules_hip {

// The place of T, which must be among All once.
template <typename T, typename... All>
constexpr std::size_t index_of() {
  static_assert((std::is_same_v<T, All> + ...) == 1, "The variant must have this type exactly once.");
  std::size_t index = 0;
  (void)((std::is_same_v<T, All> || (++index, false)) || ...);
  return index;
}

template <typename T>
struct Braced {
  T one[1];
};

// Overloads that pick the alternative which a value converts to best, without narrowing.
template <std::size_t kIndex, typename T>
struct Candidate {
  template <typename Value, typename = decltype(Braced<T>{{std::declval<Value>()}})>
  static constexpr Index<kIndex> pick(T, Value&&) {
    return {};
  }
};
template <typename Indices, typename... T>
struct Candidates;
template <std::size_t... kIndex, typename... T>
struct Candidates<std::index_sequence<kIndex...>, T...> : Candidate<kIndex, T>... {
  using Candidate<kIndex, T>::pick...;
};

}  // namespace rules_hip

namespace cuda::std {

template <typename... T>
class variant {
  template <typename Value, rules_hip::If<!is_same_v<decay_t<Value>, variant>> = 0>
  using Picked = decltype(rules_hip::Candidates<index_sequence_for<T...>, T...>::pick(declval<Value>(),
                                                                                      declval<Value>()));

 public:
  constexpr variant() : choice(rules_hip::Index<0>()) {}
  template <typename Value, typename Which = Picked<Value>>
  constexpr variant(Value&& value) : choice(Which(), ::std::forward<Value>(value)) {}
  template <size_t kIndex, typename... Arguments>
  constexpr explicit variant(in_place_index_t<kIndex>, Arguments&&... arguments)
      : choice(rules_hip::Index<kIndex>(), ::std::forward<Arguments>(arguments)...) {}
  template <typename U, typename... Arguments>
  constexpr explicit variant(in_place_type_t<U>, Arguments&&... arguments)
      : choice(rules_hip::Index<rules_hip::index_of<U, T...>()>(), ::std::forward<Arguments>(arguments)...) {}

  template <size_t kIndex, typename... Arguments>
  constexpr auto& emplace(Arguments&&... arguments) {
    return choice.template emplace<kIndex>(::std::forward<Arguments>(arguments)...);
  }
  template <typename U, typename... Arguments>
  constexpr U& emplace(Arguments&&... arguments) {
    return emplace<rules_hip::index_of<U, T...>()>(::std::forward<Arguments>(arguments)...);
  }

  constexpr bool valueless_by_exception() const noexcept { return choice.index == choice.kNone; }
  constexpr size_t index() const noexcept { return valueless_by_exception() ? variant_npos : choice.index; }
  constexpr void swap(variant& other) { cuda::std::swap(choice, other.choice); }
  friend constexpr void swap(variant& a, variant& b) { a.swap(b); }

#define RULES_HIP_COMPARE(op)                                                                            \
  friend constexpr bool operator op(const variant& a, const variant& b) {                                \
    if (a.index() != b.index() || a.valueless_by_exception()) return a.index() + 1 op b.index() + 1;     \
    return rules_hip::with_index<sizeof...(T)>(a.index(), [&](auto which) -> bool {                      \
      return rules_hip::alternative<which>(a.choice.all) op rules_hip::alternative<which>(b.choice.all); \
    });                                                                                                  \
  }
  RULES_HIP_EACH_COMPARISON(RULES_HIP_COMPARE)
#undef RULES_HIP_COMPARE

  // For the functions below.
  rules_hip::Choice<T...> choice;
};

template <typename U, typename... T>
constexpr bool holds_alternative(const variant<T...>& whole) noexcept {
  return whole.index() == rules_hip::index_of<U, T...>();
}

#define RULES_HIP_GET(qualifiers, cast)                                                                  \
  template <size_t kIndex, typename... T>                                                                \
  constexpr tuple_element_t<kIndex, ::std::tuple<T...>> qualifiers get(variant<T...> qualifiers whole) { \
    if (whole.index() != kIndex) rules_hip::throw_or_trap<bad_variant_access>();                         \
    return rules_hip::alternative<kIndex>(cast(whole.choice.all));                                       \
  }                                                                                                      \
  template <typename U, typename... T>                                                                   \
  constexpr U qualifiers get(variant<T...> qualifiers whole) {                                           \
    return cuda::std::get<rules_hip::index_of<U, T...>()>(cast(whole));                                  \
  }
RULES_HIP_EACH_REFERENCE(RULES_HIP_GET)
#undef RULES_HIP_GET

#define RULES_HIP_GET_IF(qualifier)                                                                \
  template <size_t kIndex, typename... T>                                                          \
  constexpr auto* get_if(qualifier variant<T...>* whole) noexcept {                                \
    return whole && whole->index() == kIndex ? __builtin_addressof(cuda::std::get<kIndex>(*whole)) \
                                             : nullptr;                                            \
  }                                                                                                \
  template <typename U, typename... T>                                                             \
  constexpr qualifier U* get_if(qualifier variant<T...>* whole) noexcept {                         \
    return cuda::std::get_if<rules_hip::index_of<U, T...>()>(whole);                               \
  }
RULES_HIP_GET_IF()
RULES_HIP_GET_IF(const)
#undef RULES_HIP_GET_IF

}  // namespace cuda::std

template <typename... T>
struct std::variant_size<cuda::std::variant<T...>> : variant_size<variant<T...>> {};
template <std::size_t kIndex, typename... T>
struct std::variant_alternative<kIndex, cuda::std::variant<T...>>
    : variant_alternative<kIndex, variant<T...>> {};

namespace cuda::std {

template <typename Visitor>
constexpr decltype(auto) visit(Visitor&& visitor) {
  return ::std::forward<Visitor>(visitor)();
}

template <typename Visitor, typename First, typename... Rest>
constexpr decltype(auto) visit(Visitor&& visitor, First&& first, Rest&&... rest) {
  return rules_hip::with_index<variant_size_v<decay_t<First>>>(
      first.index(), [&](auto which) -> decltype(auto) {
        auto&& value = cuda::std::get<decltype(which)::value>(::std::forward<First>(first));
        const auto bound = [&](auto&&... others) -> decltype(auto) {
          return cuda::std::invoke(::std::forward<Visitor>(visitor), ::std::forward<decltype(value)>(value),
                                   ::std::forward<decltype(others)>(others)...);
        };
        return cuda::std::visit(bound, ::std::forward<Rest>(rest)...);
      });
}

}  // namespace cuda::std

#endif  // RULES_HIP_LIBCXX_VARIANT_H_
