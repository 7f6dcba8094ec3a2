#ifndef TESTS_RULES_PCH_SHARED_CUH_
#define TESTS_RULES_PCH_SHARED_CUH_

#include <thrust/complex.h>

using Number = thrust::complex<float>;

#endif  // TESTS_RULES_PCH_SHARED_CUH_
