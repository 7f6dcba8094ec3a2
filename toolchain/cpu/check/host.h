// Checks the host's own accesses to the device's memory.
#ifndef RULES_HIP_TOOLCHAIN_CPU_CHECK_HOST_H_
#define RULES_HIP_TOOLCHAIN_CPU_CHECK_HOST_H_

#include "toolchain/cpu/check/timeline.h"

namespace rules_hip::cpu {

// Says what the host has waited for, and how many steps it has submitted. All of its threads count as one.
void SetHostPast(const Past& past, uint64_t submitted);

// Compares with what steps did the accesses that the host made before it submitted step `number`. No step may
// be running, and those before that one should have run.
void ReviewHostAccesses(uint64_t number);

// This thread's accesses are those of the callbacks in streams.
void ExemptThisThread();

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_CHECK_HOST_H_
