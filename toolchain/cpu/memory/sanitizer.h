// AddressSanitizer's interface. The engine is not instrumented, and finds these only if the program is.
#ifndef RULES_HIP_TOOLCHAIN_CPU_MEMORY_SANITIZER_H_
#define RULES_HIP_TOOLCHAIN_CPU_MEMORY_SANITIZER_H_

#include <cstddef>

extern "C" {
[[gnu::weak]] void __asan_poison_memory_region(const volatile void* address, size_t size);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* address, size_t size);
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** fake_stack, const void* bottom, size_t size);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fake_stack, const void** old_bottom,
                                                   size_t* old_size);
}

namespace rules_hip::cpu {

inline bool IsSanitized() { return __asan_poison_memory_region != nullptr; }

inline void Forbid(const void* address, size_t size) {
  if (IsSanitized()) __asan_poison_memory_region(address, size);
}

inline void Allow(const void* address, size_t size) {
  if (IsSanitized()) __asan_unpoison_memory_region(address, size);
}

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_MEMORY_SANITIZER_H_
