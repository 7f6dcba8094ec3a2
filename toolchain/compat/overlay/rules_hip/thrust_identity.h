// Thrust brings cuda::std::identity along, and programs pass it as a predicate. rocThrust then applies it
// through a transform_iterator, which must know to return a value, and not the reference that the functor
// returns.
#ifndef RULES_HIP_THRUST_IDENTITY_H_
#define RULES_HIP_THRUST_IDENTITY_H_

#include <cuda/std/functional>
#include <iterator>

THRUST_NAMESPACE_BEGIN
namespace detail {

template <class Function, class Iterator>
struct transform_iterator_reference;

template <class Iterator>
struct transform_iterator_reference<::cuda::std::identity, Iterator> {
  using type = typename std::iterator_traits<Iterator>::value_type;
};

// ROCm 6 asks this way.
template <class Signature, class Enable>
struct result_of_adaptable_function;

template <class Value>
struct result_of_adaptable_function<::cuda::std::identity(Value), void> {
  using type = Value;
};

}  // namespace detail
THRUST_NAMESPACE_END

#endif
