// pair, swap and exchange. The standard library's cannot assign in device code before C++20.
#ifndef RULES_HIP_LIBCXX_UTILITY_H_
#define RULES_HIP_LIBCXX_UTILITY_H_

#include <rules_hip/libcxx/type_traits.h>

#include <tuple>
#include <utility>

namespace cuda {
namespace std {

// The trailing pack makes a call that also finds std::swap, by its arguments, unambiguous.
template <typename T, typename... Nothing, rules_hip::IfNone<Nothing...> = 0>
constexpr void swap(T& a, T& b, Nothing...) {
  T kept = ::std::move(a);
  a = ::std::move(b);
  b = ::std::move(kept);
}

template <typename T, size_t kSize, typename... Nothing, rules_hip::IfNone<Nothing...> = 0>
constexpr void swap(T (&a)[kSize], T (&b)[kSize], Nothing...) {
  for (size_t i = 0; i < kSize; ++i) swap(a[i], b[i]);
}

template <typename T, typename U = T>
constexpr T exchange(T& object, U&& value) {
  T old = ::std::move(object);
  object = ::std::forward<U>(value);
  return old;
}

template <typename Enum>
constexpr underlying_type_t<Enum> to_underlying(Enum value) noexcept {
  return static_cast<underlying_type_t<Enum>>(value);
}

[[noreturn]] RULES_HIP_HOST_DEVICE void unreachable() { __builtin_unreachable(); }

template <typename A, typename B>
constexpr bool cmp_less(A a, B b) noexcept {
  const bool a_negative = a < A(0), b_negative = b < B(0);
  return a_negative != b_negative ? a_negative
                                  : static_cast<unsigned long long>(a) < static_cast<unsigned long long>(b);
}
#define RULES_HIP_COMPARE(name, answer)    \
  template <typename A, typename B>        \
  constexpr bool name(A a, B b) noexcept { \
    return answer;                         \
  }
RULES_HIP_COMPARE(cmp_greater, cmp_less(b, a))
RULES_HIP_COMPARE(cmp_less_equal, !cmp_less(b, a))
RULES_HIP_COMPARE(cmp_greater_equal, !cmp_less(a, b))
RULES_HIP_COMPARE(cmp_not_equal, cmp_less(a, b) || cmp_less(b, a))
RULES_HIP_COMPARE(cmp_equal, !cmp_not_equal(a, b))
#undef RULES_HIP_COMPARE

}  // namespace std
}  // namespace cuda

namespace rules_hip {

// The members of a pair, which is trivially copyable unless one is a reference: that assigns through.
template <typename A, typename B, bool = std::is_reference<A>::value || std::is_reference<B>::value>
struct PairMembers {
  template <typename X, typename Y>
  constexpr PairMembers(X&& a, Y&& b) : first(std::forward<X>(a)), second(std::forward<Y>(b)) {}
  constexpr PairMembers() : first(), second() {}

  A first;
  B second;
};

template <typename A, typename B>
struct PairMembers<A, B, true> : PairMembers<A, B, false> {
  template <typename X, typename Y>
  constexpr PairMembers(X&& a, Y&& b) : PairMembers<A, B, false>(std::forward<X>(a), std::forward<Y>(b)) {}
  PairMembers(const PairMembers&) = default;
  PairMembers(PairMembers&&) = default;
  constexpr PairMembers& operator=(const PairMembers& other) {
    this->first = other.first;
    this->second = other.second;
    return *this;
  }
};

}  // namespace rules_hip

// Defines the other four comparisons by == and <. `head` is a template's head or `friend`, in parentheses.
#define RULES_HIP_UNPARENTHESISED(...) __VA_ARGS__
#define RULES_HIP_DERIVED_COMPARISONS(head, ...)                                              \
  RULES_HIP_UNPARENTHESISED head constexpr bool operator!=(__VA_ARGS__) { return !(a == b); } \
  RULES_HIP_UNPARENTHESISED head constexpr bool operator>(__VA_ARGS__) { return b < a; }      \
  RULES_HIP_UNPARENTHESISED head constexpr bool operator<=(__VA_ARGS__) { return !(b < a); }  \
  RULES_HIP_UNPARENTHESISED head constexpr bool operator>=(__VA_ARGS__) { return !(a < b); }

namespace cuda {
namespace std {

template <typename A, typename B>
struct pair : rules_hip::PairMembers<A, B> {
 private:
  using Members = rules_hip::PairMembers<A, B>;
  template <typename X, typename Y>
  using IfMadeOf = rules_hip::If<is_constructible<A, X>::value && is_constructible<B, Y>::value>;

 public:
  using first_type = A;
  using second_type = B;

  pair() = default;
  constexpr pair(const A& a, const B& b) : Members(a, b) {}
  template <typename X = A, typename Y = B, IfMadeOf<X, Y> = 0>
  constexpr pair(X&& a, Y&& b) : Members(::std::forward<X>(a), ::std::forward<Y>(b)) {}
  template <typename X, typename Y, IfMadeOf<const X&, const Y&> = 0>
  constexpr pair(const pair<X, Y>& other) : Members(other.first, other.second) {}
  template <typename X, typename Y, IfMadeOf<X, Y> = 0>
  constexpr pair(pair<X, Y>&& other)
      : Members(::std::forward<X>(other.first), ::std::forward<Y>(other.second)) {}
  template <typename X, typename Y, IfMadeOf<const X&, const Y&> = 0>
  constexpr pair(const ::std::pair<X, Y>& other) : Members(other.first, other.second) {}
  constexpr operator ::std::pair<A, B>() const { return {this->first, this->second}; }

  template <typename X, typename Y, rules_hip::If<!is_same<pair, pair<X, Y>>::value> = 0>
  constexpr pair& operator=(const pair<X, Y>& other) {
    this->first = other.first;
    this->second = other.second;
    return *this;
  }

  constexpr void swap(pair& other) {
    cuda::std::swap(this->first, other.first);
    cuda::std::swap(this->second, other.second);
  }
  friend constexpr void swap(pair& a, pair& b) { a.swap(b); }

  friend constexpr bool operator==(const pair& a, const pair& b) {
    return a.first == b.first && a.second == b.second;
  }
  friend constexpr bool operator<(const pair& a, const pair& b) {
    return a.first < b.first || (!(b.first < a.first) && a.second < b.second);
  }
  RULES_HIP_DERIVED_COMPARISONS((friend), const pair& a, const pair& b)
};

#ifdef __cpp_deduction_guides
template <typename A, typename B>
RULES_HIP_GUIDE pair(A, B) -> pair<A, B>;
#endif

template <typename A, typename B>
constexpr pair<rules_hip::Stored<A>, rules_hip::Stored<B>> make_pair(A&& a, B&& b) {
  return {::std::forward<A>(a), ::std::forward<B>(b)};
}

using ::std::get;

#define RULES_HIP_GET(reference)                                                                      \
  template <size_t kIndex, typename A, typename B>                                                    \
  constexpr tuple_element_t<kIndex, ::std::pair<A, B>> reference get(pair<A, B> reference whole) {    \
    using Element = tuple_element_t<kIndex, ::std::pair<A, B>>;                                       \
    return static_cast<Element reference>(::std::get<kIndex>(::std::tie(whole.first, whole.second))); \
  }
RULES_HIP_GET(&)
RULES_HIP_GET(const&)
RULES_HIP_GET(&&)
#undef RULES_HIP_GET

}  // namespace std
}  // namespace cuda

template <typename A, typename B>
struct std::tuple_size<cuda::std::pair<A, B>> : tuple_size<pair<A, B>> {};
template <std::size_t kIndex, typename A, typename B>
struct std::tuple_element<kIndex, cuda::std::pair<A, B>> : tuple_element<kIndex, pair<A, B>> {};

#endif  // RULES_HIP_LIBCXX_UTILITY_H_
