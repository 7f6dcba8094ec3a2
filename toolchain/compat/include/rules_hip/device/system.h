// Traps, sleep and address spaces, and the intrinsics that cannot be ported.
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

// Clang 19's host pass rejects these builtins, and never calls the functions.
#ifdef __HIP_DEVICE_COMPILE__
RULES_HIP_SHIM RULES_HIP_DEVICE unsigned __isShared(const void* pointer) {
  return __builtin_amdgcn_is_shared(pointer);
}
RULES_HIP_SHIM RULES_HIP_DEVICE unsigned __isLocal(const void* pointer) {
  return __builtin_amdgcn_is_private(pointer);
}
#else
RULES_HIP_SHIM RULES_HIP_DEVICE unsigned __isShared(const void*) { __builtin_trap(); }
RULES_HIP_SHIM RULES_HIP_DEVICE unsigned __isLocal(const void*) { __builtin_trap(); }
#endif

// On an AMD GPU, __constant__ variables are in global memory.
RULES_HIP_SHIM RULES_HIP_DEVICE unsigned __isGlobal(const void* pointer) {
  return !__isShared(pointer) && !__isLocal(pointer);
}

// Addresses for inline PTX, as its cvta makes them: only a shared one differs from the pointer.
RULES_HIP_SHIM RULES_HIP_DEVICE size_t __cvta_generic_to_shared(const void* pointer) {
  return static_cast<unsigned>((size_t)(const __attribute__((address_space(3))) void*)pointer);
}
RULES_HIP_SHIM RULES_HIP_DEVICE void* __cvta_shared_to_generic(size_t address) {
  return (void*)(__attribute__((address_space(3))) void*)address;
}
#define RULES_HIP_SAME_ADDRESS(space)                                                     \
  RULES_HIP_SHIM RULES_HIP_DEVICE size_t __cvta_generic_to_##space(const void* pointer) { \
    return reinterpret_cast<size_t>(pointer);                                             \
  }                                                                                       \
  RULES_HIP_SHIM RULES_HIP_DEVICE void* __cvta_##space##_to_generic(size_t address) {     \
    return reinterpret_cast<void*>(address);                                              \
  }
RULES_HIP_SAME_ADDRESS(global)
RULES_HIP_SAME_ADDRESS(constant)
RULES_HIP_SAME_ADDRESS(local)
#undef RULES_HIP_SAME_ADDRESS

// Declares a function whose use is an error. Since it takes anything, a project's own definition is
// preferred.
#define RULES_HIP_NOT_PORTED(name, advice) \
  template <typename... Arguments>         \
  __device__ unsigned name(Arguments...) __attribute__((unavailable(advice)));

RULES_HIP_NOT_PORTED(__isConstant,
                     "an AMD GPU keeps __constant__ variables in global memory, so no pointer tells them "
                     "apart. Remove the test.")
RULES_HIP_NOT_PORTED(__barrier_sync, "an AMD GPU has one barrier for each block. Use __syncthreads().")
RULES_HIP_NOT_PORTED(__barrier_sync_count,
                     "an AMD GPU has one barrier for each block. Use __syncthreads(), or sync() on a tile of "
                     "cooperative_groups.h.")
RULES_HIP_NOT_PORTED(__prof_trigger, "an AMD GPU has no such counters. Remove the call.")

#undef RULES_HIP_NOT_PORTED

#endif  // RULES_HIP_DEVICE_SYSTEM_H_
