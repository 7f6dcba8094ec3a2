// Lets a zip iterator be made from a cuda::std::tuple, and its elements be read and written as one.
#ifndef RULES_HIP_THRUST_ZIP_ITERATOR_H_
#define RULES_HIP_THRUST_ZIP_ITERATOR_H_

#include_next <thrust/iterator/zip_iterator.h>

#include <cuda/std/tuple>

namespace rules_hip {

// What stands for a value in a tuple of rocThrust's. A reference is only read, by the assignment that it is
// made for.
template <typename Element, typename = void>
struct ThrustElement {
  template <typename T>
  RULES_HIP_HOST_DEVICE static const T& of(const T& value) {
    return value;
  }
};
template <typename T>
struct ThrustElement<T&> {
  RULES_HIP_HOST_DEVICE static T& of(const T& value) { return const_cast<T&>(value); }
  static void of(const T&&) = delete;
};
template <typename Reference>
struct ThrustElement<Reference,
                     typename std::enable_if<thrust::detail::is_wrapped_reference<Reference>::value>::type> {
  using T = typename Reference::value_type;
  RULES_HIP_DEVICE static Reference of(const T& value) {
    return Reference(typename Reference::pointer(const_cast<T*>(&value)));
  }
  static void of(const T&&) = delete;
};

// Every tuple of rocThrust's is a list with a head and a tail.
template <typename Tuple>
struct TupleBridge<Tuple, decltype(void(std::declval<Tuple&>().get_head()),
                                   void(std::declval<Tuple&>().get_tail()))> {
  static constexpr size_t kSize = thrust::tuple_size<Tuple>::value;

  template <typename Result, size_t... kIndex>
  RULES_HIP_HOST_DEVICE static Result read(const Tuple& from, std::index_sequence<kIndex...>) {
    return Result(static_cast<std::tuple_element_t<kIndex, Result>>(thrust::get<kIndex>(from))...);
  }

  template <typename From, size_t... kIndex>
  RULES_HIP_HOST_DEVICE static Tuple make(const From& from, std::index_sequence<kIndex...>) {
    return Tuple(
        ThrustElement<typename thrust::tuple_element<kIndex, Tuple>::type>::of(std::get<kIndex>(from))...);
  }
};

}  // namespace rules_hip

THRUST_NAMESPACE_BEGIN

template <typename... Iterators>
RULES_HIP_HOST_DEVICE zip_iterator<tuple<Iterators...>> make_zip_iterator(
    ::cuda::std::tuple<Iterators...> iterators) {
  const tuple<Iterators...> converted = iterators;
  return zip_iterator<tuple<Iterators...>>(converted);
}

THRUST_NAMESPACE_END

#endif
