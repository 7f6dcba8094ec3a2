// Without libhipcxx, ROCm 7's header of this name uses thrust::swap and counts on another to declare it.
#ifndef RULES_HIP_THRUST_ITER_SWAP_H_
#define RULES_HIP_THRUST_ITER_SWAP_H_

#include <thrust/detail/config.h>

#if defined(_THRUST_HAS_DEVICE_SYSTEM_STD) && !_THRUST_HAS_DEVICE_SYSTEM_STD
THRUST_NAMESPACE_BEGIN
template <typename Assignable1, typename Assignable2>
THRUST_HOST_DEVICE inline void swap(Assignable1& a, Assignable2& b);
THRUST_NAMESPACE_END
#endif

#include_next <thrust/system/detail/sequential/iter_swap.h>

#endif
