// CUDA's atomic functions on HIP's. Those for half and bfloat16 are with their types.
#ifndef RULES_HIP_DEVICE_ATOMICS_H_
#define RULES_HIP_DEVICE_ATOMICS_H_

#include <rules_hip/attributes.h>
#include <rules_hip/device/hip_runtime.h>

namespace rules_hip {

// Replaces *address with update(*address) atomically, and returns the old value. For a 16-bit type the
// compiler exchanges the aligned 32-bit word, whichever half the value is in.
template <int kScope = __HIP_MEMORY_SCOPE_AGENT, typename T, typename Update>
RULES_HIP_DEVICE T atomic_update(T* address, Update update) {
  using Bits = Unsigned<sizeof(T)>;
  Bits* const word = reinterpret_cast<Bits*>(address);
  Bits old = __hip_atomic_load(word, __ATOMIC_RELAXED, kScope);
  while (!__hip_atomic_compare_exchange_strong(word, &old, bit_cast<Bits, T>(update(bit_cast<T>(old))),
                                               __ATOMIC_RELAXED, __ATOMIC_RELAXED, kScope)) {
  }
  return bit_cast<T>(old);
}

}  // namespace rules_hip

// Each function comes with its _block form, for which the scope of the device does as well. `As` is the type
// that HIP has the function for.
#define RULES_HIP_ATOMIC_AS(name, T, As)                                               \
  RULES_HIP_SHIM RULES_HIP_DEVICE T name(T* address, T value) {                        \
    return __rules_hip_##name(reinterpret_cast<As*>(address), static_cast<As>(value)); \
  }                                                                                    \
  RULES_HIP_SHIM RULES_HIP_DEVICE T name##_block(T* address, T value) { return name<0>(address, value); }
#define RULES_HIP_ATOMIC(name, T) RULES_HIP_ATOMIC_AS(name, T, T)
#define RULES_HIP_ATOMIC_CAS(name, T)                                               \
  RULES_HIP_SHIM RULES_HIP_DEVICE T name(T* address, T expected, T value) {         \
    return __rules_hip_##name(address, expected, value);                            \
  }                                                                                 \
  RULES_HIP_SHIM RULES_HIP_DEVICE T name##_block(T* address, T expected, T value) { \
    return name<0>(address, expected, value);                                       \
  }
#define RULES_HIP_INTEGERS(define, name) \
  define(name, int) define(name, unsigned) define(name, unsigned long) define(name, unsigned long long)
#define RULES_HIP_NUMBERS(define, name) \
  RULES_HIP_INTEGERS(define, name) define(name, float) define(name, double)

RULES_HIP_NUMBERS(RULES_HIP_ATOMIC, atomicAdd)
RULES_HIP_NUMBERS(RULES_HIP_ATOMIC, atomicSub)
RULES_HIP_NUMBERS(RULES_HIP_ATOMIC, atomicExch)
RULES_HIP_NUMBERS(RULES_HIP_ATOMIC, atomicMin)
RULES_HIP_NUMBERS(RULES_HIP_ATOMIC, atomicMax)
RULES_HIP_NUMBERS(RULES_HIP_ATOMIC_CAS, atomicCAS)
RULES_HIP_INTEGERS(RULES_HIP_ATOMIC, atomicAnd)
RULES_HIP_INTEGERS(RULES_HIP_ATOMIC, atomicOr)
RULES_HIP_INTEGERS(RULES_HIP_ATOMIC, atomicXor)
RULES_HIP_ATOMIC(atomicMin, long long)
RULES_HIP_ATOMIC(atomicMax, long long)
RULES_HIP_ATOMIC_AS(atomicAnd, long long, unsigned long long)
RULES_HIP_ATOMIC_AS(atomicOr, long long, unsigned long long)
RULES_HIP_ATOMIC_AS(atomicXor, long long, unsigned long long)

#undef RULES_HIP_NUMBERS
#undef RULES_HIP_INTEGERS
#undef RULES_HIP_ATOMIC_CAS
#undef RULES_HIP_ATOMIC
#undef RULES_HIP_ATOMIC_AS

RULES_HIP_SHIM RULES_HIP_DEVICE unsigned short atomicCAS(unsigned short* address, unsigned short expected,
                                                         unsigned short value) {
  __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                       __HIP_MEMORY_SCOPE_AGENT);
  return expected;
}

// As in CUDA, each component is atomic on its own.
RULES_HIP_SHIM RULES_HIP_DEVICE float2 atomicAdd(float2* address, float2 value) {
  return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y)};
}
RULES_HIP_SHIM RULES_HIP_DEVICE float4 atomicAdd(float4* address, float4 value) {
  return {atomicAdd(&address->x, value.x), atomicAdd(&address->y, value.y), atomicAdd(&address->z, value.z),
          atomicAdd(&address->w, value.w)};
}

RULES_HIP_SHIM RULES_HIP_DEVICE unsigned atomicInc_block(unsigned* address, unsigned limit) {
  return atomicInc(address, limit);
}
RULES_HIP_SHIM RULES_HIP_DEVICE unsigned atomicDec_block(unsigned* address, unsigned limit) {
  return atomicDec(address, limit);
}
RULES_HIP_SHIM RULES_HIP_DEVICE unsigned atomicInc_system(unsigned* address, unsigned limit) {
  return rules_hip::atomic_update<__HIP_MEMORY_SCOPE_SYSTEM>(
      address, [=](unsigned old) { return old >= limit ? 0 : old + 1; });
}
RULES_HIP_SHIM RULES_HIP_DEVICE unsigned atomicDec_system(unsigned* address, unsigned limit) {
  return rules_hip::atomic_update<__HIP_MEMORY_SCOPE_SYSTEM>(
      address, [=](unsigned old) { return old == 0 || old > limit ? limit : old - 1; });
}

#endif  // RULES_HIP_DEVICE_ATOMICS_H_
