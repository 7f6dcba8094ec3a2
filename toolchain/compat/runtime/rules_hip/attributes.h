// The ways in which the compat headers declare a function.
#ifndef RULES_HIP_ATTRIBUTES_H_
#define RULES_HIP_ATTRIBUTES_H_

#include <hip/amd_detail/host_defines.h>

#include <type_traits>

#define RULES_HIP_DEVICE __device__ __forceinline__
#define RULES_HIP_HOST_DEVICE __host__ __device__ __forceinline__

// Marks a function that ROCm lacks. Overload resolution prefers a plain function to a template, so the shim
// yields to a project's own definition and to that of a later ROCm. It also costs nothing until it is called.
#define RULES_HIP_SHIM template <typename = void>

// Follows the parameters of a function that ROCm has with another meaning than CUDA's. Clang prefers an
// overload with enable_if to one without, all else being equal.
#define RULES_HIP_OVERRIDE __attribute__((enable_if(true, "")))

namespace rules_hip {

// Constrains a template: `template <typename T, If<condition> = 0>`.
template <bool kCondition>
using If = typename std::enable_if<kCondition, int>::type;

}  // namespace rules_hip

#endif  // RULES_HIP_ATTRIBUTES_H_
