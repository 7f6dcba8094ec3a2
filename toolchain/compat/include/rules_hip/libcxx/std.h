// libcu++'s cuda::std is the standard library here, since clang lets device code call any constexpr function.
// The other headers of this folder hide what C++17 lacks, or has but not as constexpr, behind their own.
#ifndef RULES_HIP_LIBCXX_STD_H_
#define RULES_HIP_LIBCXX_STD_H_

#include <rules_hip/attributes.h>

#include <cstddef>
#include <cstdlib>

// Marks a deduction guide. Newer clangs let device code use any, and warn of the attributes.
#if defined(__HIP__) && __clang_major__ < 22
#define RULES_HIP_GUIDE __host__ __device__
#else
#define RULES_HIP_GUIDE
#endif

namespace cuda {
namespace std {
using namespace ::std;
}  // namespace std
}  // namespace cuda

namespace rules_hip {

template <typename Exception, typename... Arguments>
[[noreturn]] RULES_HIP_HOST_DEVICE void throw_or_trap([[gnu::unused]] Arguments... arguments) {
#if defined(__HIP_DEVICE_COMPILE__) || !defined(__cpp_exceptions)
  __builtin_trap();
#else
  throw Exception(arguments...);
#endif
}

}  // namespace rules_hip

#endif  // RULES_HIP_LIBCXX_STD_H_
