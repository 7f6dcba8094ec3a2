// The algorithms that device code calls most. The standard library's are not constexpr before C++20.
#ifndef RULES_HIP_LIBCXX_ALGORITHM_H_
#define RULES_HIP_LIBCXX_ALGORITHM_H_

#include <rules_hip/libcxx/functional.h>

#include <algorithm>
#include <iterator>

namespace rules_hip {

template <typename Less>
struct NotAfter {
  template <typename A, typename B>
  constexpr bool operator()(const A& a, const B& b) const {
    return !before(b, a);
  }

  Less before;
};

}  // namespace rules_hip

namespace cuda {
namespace std {

template <typename In, typename Function>
constexpr Function for_each(In first, In last, Function function) {
  for (; first != last; ++first) function(*first);
  return function;
}

template <typename In, typename Test>
constexpr In find_if(In first, In last, Test test) {
  while (first != last && !test(*first)) ++first;
  return first;
}

template <typename In, typename Test>
constexpr In find_if_not(In first, In last, Test test) {
  while (first != last && test(*first)) ++first;
  return first;
}

template <typename In, typename T>
constexpr In find(In first, In last, const T& value) {
  while (first != last && !(*first == value)) ++first;
  return first;
}

template <typename In, typename Test>
constexpr bool all_of(In first, In last, Test test) {
  return cuda::std::find_if_not(first, last, test) == last;
}

template <typename In, typename Test>
constexpr bool any_of(In first, In last, Test test) {
  return cuda::std::find_if(first, last, test) != last;
}

template <typename In, typename Test>
constexpr bool none_of(In first, In last, Test test) {
  return cuda::std::find_if(first, last, test) == last;
}

template <typename In, typename Test>
constexpr ptrdiff_t count_if(In first, In last, Test test) {
  ptrdiff_t found = 0;
  for (; first != last; ++first) found += static_cast<bool>(test(*first));
  return found;
}

template <typename In, typename T>
constexpr ptrdiff_t count(In first, In last, const T& value) {
  ptrdiff_t found = 0;
  for (; first != last; ++first) found += static_cast<bool>(*first == value);
  return found;
}

template <typename In, typename Other, typename Equal = equal_to<>>
constexpr bool equal(In first, In last, Other other, Equal same = {}) {
  while (first != last && same(*first, *other)) ++first, void(++other);
  return first == last;
}

template <typename In, typename Other>
constexpr bool equal(In first, In last, Other other, Other other_last) {
  return ::std::distance(first, last) == ::std::distance(other, other_last) &&
         cuda::std::equal(first, last, other);
}

template <typename In, typename Other, typename Less = less<>>
constexpr bool lexicographical_compare(In first, In last, Other other, Other other_last, Less before = {}) {
  for (; other != other_last; ++first, void(++other)) {
    if (first == last || before(*first, *other)) return true;
    if (before(*other, *first)) return false;
  }
  return false;
}

template <typename In, typename Out>
constexpr Out copy(In first, In last, Out out) {
  for (; first != last; ++first, void(++out)) *out = *first;
  return out;
}

template <typename In, typename Size, typename Out>
constexpr Out copy_n(In first, Size count, Out out) {
  for (; count > 0; --count, void(++first), void(++out)) *out = *first;
  return out;
}

template <typename In, typename Out, typename Test>
constexpr Out copy_if(In first, In last, Out out, Test test) {
  for (; first != last; ++first) {
    if (test(*first)) *out++ = *first;
  }
  return out;
}

template <typename Out, typename T>
constexpr void fill(Out first, Out last, const T& value) {
  for (; first != last; ++first) *first = value;
}

template <typename Out, typename Size, typename T>
constexpr Out fill_n(Out first, Size count, const T& value) {
  for (; count > 0; --count, void(++first)) *first = value;
  return first;
}

template <typename In, typename Out, typename Function>
constexpr Out transform(In first, In last, Out out, Function function) {
  for (; first != last; ++first, void(++out)) *out = function(*first);
  return out;
}

template <typename In, typename Other, typename Out, typename Function>
constexpr Out transform(In first, In last, Other other, Out out, Function function) {
  for (; first != last; ++first, void(++other), void(++out)) *out = function(*first, *other);
  return out;
}

template <typename A, typename B>
constexpr void iter_swap(A a, B b) {
  swap(*a, *b);
}

template <typename In, typename Other>
constexpr Other swap_ranges(In first, In last, Other other) {
  for (; first != last; ++first, void(++other)) swap(*first, *other);
  return other;
}

template <typename In>
constexpr void reverse(In first, In last) {
  for (; first != last && first != --last; ++first) swap(*first, *last);
}

template <typename In, typename T, typename Less = less<>>
constexpr In lower_bound(In first, In last, const T& value, Less before = {}) {
  for (auto left = ::std::distance(first, last); left > 0;) {
    In middle = ::std::next(first, left / 2);
    const bool past = before(*middle, value);
    if (past) first = ++middle;
    left = (left - past) / 2;
  }
  return first;
}

template <typename In, typename T, typename Less = less<>>
constexpr In upper_bound(In first, In last, const T& value, Less before = {}) {
  return cuda::std::lower_bound(first, last, value, rules_hip::NotAfter<Less>{before});
}

template <typename In, typename T, typename Less = less<>>
constexpr bool binary_search(In first, In last, const T& value, Less before = {}) {
  first = cuda::std::lower_bound(first, last, value, before);
  return first != last && !before(value, *first);
}

}  // namespace std
}  // namespace cuda

#endif  // RULES_HIP_LIBCXX_ALGORITHM_H_
