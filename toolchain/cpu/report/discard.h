// Tells a program that handles an error from one that ignores it.
#ifndef RULES_HIP_TOOLCHAIN_CPU_REPORT_DISCARD_H_
#define RULES_HIP_TOOLCHAIN_CPU_REPORT_DISCARD_H_

#include <vector>

namespace rules_hip::cpu {

// Whether the code at the first of some return addresses surely throws away the int that its callee returns.
// The others say where it returns to, if it passes the value on.
bool DiscardsResult(const std::vector<void*>& return_addresses);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_REPORT_DISCARD_H_
