// libcu++'s cuda::std is the standard library here. Clang lets device code call any of its constexpr
// functions.
#ifndef RULES_HIP_LIBCXX_STD_H_
#define RULES_HIP_LIBCXX_STD_H_

#include <cstddef>

namespace cuda {
namespace std {
using namespace ::std;
}  // namespace std
}  // namespace cuda

#endif  // RULES_HIP_LIBCXX_STD_H_
