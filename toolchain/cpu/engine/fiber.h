// A stack on which one lane of a threaded kernel can be suspended.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ENGINE_FIBER_H_
#define RULES_HIP_TOOLCHAIN_CPU_ENGINE_FIBER_H_

#include <cstddef>

#include "toolchain/cpu/engine/mapping.h"

namespace rules_hip::cpu {

class Fiber {
 public:
  // `body` starts at the first Resume, and must never return.
  explicit Fiber(void (*body)());
  ~Fiber();

  // Runs the fiber until it calls Suspend.
  void Resume();
  void Suspend();

  const Mapping& stack() const { return stack_; }

 private:
  static void Start(Fiber* self);

  void (*body_)();
  Mapping stack_;
  void* stack_pointer_;
  void* resumer_stack_pointer_ = nullptr;
  // For AddressSanitizer.
  const void* resumer_bottom_ = nullptr;
  size_t resumer_size_ = 0;
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ENGINE_FIBER_H_
