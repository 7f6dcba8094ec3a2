// Traps, sleep, and questions about address spaces.
#ifndef RULES_HIP_DEVICE_SYSTEM_H_
#define RULES_HIP_DEVICE_SYSTEM_H_

#include <rules_hip/attributes.h>

RULES_HIP_SHIM RULES_HIP_DEVICE __attribute__((noreturn)) void __trap() { __builtin_trap(); }
RULES_HIP_SHIM RULES_HIP_DEVICE void __brkpt() { __builtin_debugtrap(); }

// CUDA promises a sleep of between no time and twice the time asked for, and of about a millisecond at most.
// One step here is 64 clock cycles.
RULES_HIP_SHIM RULES_HIP_DEVICE void __nanosleep(unsigned nanoseconds) {
  constexpr unsigned kStep = 64, kLongest = 1000000;
  for (unsigned slept = 0; slept < nanoseconds && slept < kLongest; slept += kStep)
    __builtin_amdgcn_s_sleep(1);
}

RULES_HIP_SHIM RULES_HIP_DEVICE unsigned __isShared(const void* pointer) {
  return __builtin_amdgcn_is_shared(pointer);
}
RULES_HIP_SHIM RULES_HIP_DEVICE unsigned __isLocal(const void* pointer) {
  return __builtin_amdgcn_is_private(pointer);
}

// On an AMD GPU, __constant__ variables are in global memory.
RULES_HIP_SHIM RULES_HIP_DEVICE unsigned __isGlobal(const void* pointer) {
  return !__isShared(pointer) && !__isLocal(pointer);
}
RULES_HIP_SHIM __device__ unsigned __isConstant(const void*)
    __attribute__((unavailable("an AMD GPU keeps __constant__ variables in global memory, so a pointer does "
                               "not tell them apart. Remove the test.")));

#endif  // RULES_HIP_DEVICE_SYSTEM_H_
