// The vocabulary in which the compat headers declare their functions.
#ifndef RULES_HIP_ATTRIBUTES_H_
#define RULES_HIP_ATTRIBUTES_H_

#include <hip/amd_detail/host_defines.h>

#include <type_traits>

#define RULES_HIP_DEVICE __device__ __forceinline__
#define RULES_HIP_HOST_DEVICE __host__ __device__ __forceinline__

// Marks a function that ROCm lacks. Overload resolution prefers a plain function to a template, so the shim
// yields to a project's own definition and to that of a later ROCm. It also costs nothing until it is called.
#define RULES_HIP_SHIM template <int = 0>

// Follows the parameters of a function that ROCm has with another meaning than CUDA's. Clang prefers an
// overload with enable_if to one without, all else being equal.
#define RULES_HIP_OVERRIDE __attribute__((enable_if(true, "")))

namespace rules_hip {

// Constrains a template: `template <typename T, If<condition> = 0>`.
template <bool kCondition>
using If = typename std::enable_if<kCondition, int>::type;

// Keeps a parameter out of template deduction, so that its argument is converted.
template <typename T>
using Exactly = typename std::enable_if<true, T>::type;

// Constrains the trailing pack of a generic shim to be empty. The pack is there to lose the tie with a
// project's own template of the same shape.
template <typename... Nothing>
using IfNone = If<sizeof...(Nothing) == 0>;

template <typename To, typename From>
RULES_HIP_HOST_DEVICE To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From), "bit_cast keeps the size.");
  To to;
  __builtin_memcpy(static_cast<void*>(&to), &from, sizeof(To));
  return to;
}

// The unsigned integer of a size.
template <unsigned kBytes>
using Unsigned = typename std::conditional<
    kBytes == 1, unsigned char,
    typename std::conditional<
        kBytes == 2, unsigned short,
        typename std::conditional<kBytes == 4, unsigned, unsigned long long>::type>::type>::type;

}  // namespace rules_hip

#endif  // RULES_HIP_ATTRIBUTES_H_
