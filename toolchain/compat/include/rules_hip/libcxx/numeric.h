// Sums and scans. The standard library's are not constexpr before C++20.
#ifndef RULES_HIP_LIBCXX_NUMERIC_H_
#define RULES_HIP_LIBCXX_NUMERIC_H_

#include <rules_hip/libcxx/functional.h>

#include <iterator>
#include <numeric>

namespace cuda {
namespace std {

template <typename Out, typename T>
constexpr void iota(Out first, Out last, T value) {
  for (; first != last; ++first, void(++value)) *first = value;
}

template <typename In, typename T, typename Add = plus<>>
constexpr T accumulate(In first, In last, T sum, Add add = {}) {
  for (; first != last; ++first) sum = add(::std::move(sum), *first);
  return sum;
}

template <typename In, typename T = typename iterator_traits<In>::value_type, typename Add = plus<>>
constexpr T reduce(In first, In last, T sum = {}, Add add = {}) {
  return cuda::std::accumulate(first, last, sum, add);
}

template <typename In, typename Other, typename T, typename Add = plus<>, typename Multiply = multiplies<>>
constexpr T inner_product(In first, In last, Other other, T sum, Add add = {}, Multiply multiply = {}) {
  for (; first != last; ++first, void(++other)) sum = add(::std::move(sum), multiply(*first, *other));
  return sum;
}

template <typename In, typename Out, typename T, typename Add = plus<>>
constexpr Out exclusive_scan(In first, In last, Out out, T sum, Add add = {}) {
  for (; first != last; ++first, void(++out)) *out = cuda::std::exchange(sum, add(sum, *first));
  return out;
}

template <typename In, typename Out, typename Add = plus<>>
constexpr Out inclusive_scan(In first, In last, Out out, Add add = {}) {
  if (first == last) return out;
  typename iterator_traits<In>::value_type sum = *first;
  for (*out++ = sum; ++first != last; ++out) *out = sum = add(sum, *first);
  return out;
}

template <typename In, typename Out, typename Add = plus<>>
constexpr Out partial_sum(In first, In last, Out out, Add add = {}) {
  return cuda::std::inclusive_scan(first, last, out, add);
}

}  // namespace std
}  // namespace cuda

#endif  // RULES_HIP_LIBCXX_NUMERIC_H_
