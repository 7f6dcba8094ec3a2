// Only clang, in HIP mode, can parse rocPRIM. The general headers of rocThrust take three small things
// from it, so under a host compiler this stands in for the headers that have them.
#ifndef RULES_HIP_THRUST_ON_HOST_H_
#define RULES_HIP_THRUST_ON_HOST_H_

#define ROCPRIM_TYPE_TRAITS_HPP_
#define ROCPRIM_TYPE_TRAITS_FUNCTIONS_HPP_
#define ROCPRIM_DETAIL_VARIOUS_HPP_

#include <type_traits>

namespace rocprim {

using std::invoke_result;

template <typename Operation, typename Input, typename Initial = Input>
using accumulator_t = std::decay_t<std::invoke_result_t<Operation, Initial, Input>>;

namespace detail {

template <typename T, typename U>
constexpr auto ceiling_div(T a, U b) {
  return a / b + (a % b != 0);
}

}  // namespace detail
}  // namespace rocprim

#endif
