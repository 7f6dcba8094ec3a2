// The operators that reductions and scans take.
#ifndef RULES_HIP_GROUPS_OPERATORS_H_
#define RULES_HIP_GROUPS_OPERATORS_H_

#include <rules_hip/attributes.h>

namespace cooperative_groups {

#define RULES_HIP_OPERATOR(name, result)                             \
  template <typename T>                                              \
  struct name {                                                      \
    RULES_HIP_DEVICE T operator()(T a, T b) const { return result; } \
  };
RULES_HIP_OPERATOR(plus, (a + b))
// Unlike those of namespace std, these two return one of the values.
RULES_HIP_OPERATOR(less, (b < a ? b : a))
RULES_HIP_OPERATOR(greater, (a < b ? b : a))
RULES_HIP_OPERATOR(bit_and, (a & b))
RULES_HIP_OPERATOR(bit_or, (a | b))
RULES_HIP_OPERATOR(bit_xor, (a ^ b))
#undef RULES_HIP_OPERATOR

}  // namespace cooperative_groups

#endif  // RULES_HIP_GROUPS_OPERATORS_H_
