#include "toolchain/cpu/engine/fiber.h"

#include <sys/mman.h>

#include <atomic>

#include "toolchain/cpu/memory/sanitizer.h"

extern "C" {
// Saves the callee-saved registers on this stack, and restores them from the other.
[[gnu::visibility("hidden")]] void rules_hip_switch_stack(void** save, void* restore);
// The bottom frame of a fiber: calls r12 with rbx.
[[gnu::visibility("hidden")]] void rules_hip_fiber_base();
}

// The switch ends in a jump because a return would always be mispredicted.
asm(R"(
  .pushsection .text
  .type rules_hip_switch_stack, @function
rules_hip_switch_stack:
  .irp register, rbp, rbx, r12, r13, r14, r15
  push %\register
  .endr
  mov %rsp, (%rdi)
  mov %rsi, %rsp
  .irp register, r15, r14, r13, r12, rbx, rbp
  pop %\register
  .endr
  pop %rcx
  jmp *%rcx
  .size rules_hip_switch_stack, . - rules_hip_switch_stack

  .type rules_hip_fiber_base, @function
rules_hip_fiber_base:
  .cfi_startproc
  .cfi_undefined rip
  mov %rbx, %rdi
  call *%r12
  ud2
  .cfi_endproc
  .size rules_hip_fiber_base, . - rules_hip_fiber_base
  .popsection
)");

namespace rules_hip::cpu {
namespace {

constexpr size_t kStackBytes = 512 << 10;
constexpr size_t kGuardBytes = 64 << 10;
// Each guard costs two of the 65,530 memory ranges that Linux allows a process by default.
constexpr int kMostGuards = 16384;
std::atomic<int> live_fibers;

struct SavedRegisters {
  void *r15, *r14, *r13;
  void (*r12)(Fiber*);
  Fiber* rbx;
  void* rbp;
  void (*rip)();
};

}  // namespace

Fiber::Fiber(void (*body)()) : body_(body) {
  stack_.Reserve(kStackBytes);
  const int index = live_fibers++;
  if (index < kMostGuards) mprotect(stack_.data(), kGuardBytes, PROT_NONE);
  // Tops at different offsets keep the stacks of a wave out of each other's cache sets.
  char* top = stack_.data() + kStackBytes - 64 * (1 + index % 32);
  auto* saved = reinterpret_cast<SavedRegisters*>(top) - 1;
  *saved = {nullptr, nullptr, nullptr, Start, this, nullptr, rules_hip_fiber_base};
  stack_pointer_ = saved;
}

Fiber::~Fiber() { --live_fibers; }

void Fiber::Start(Fiber* self) {
  if (IsSanitized()) __sanitizer_finish_switch_fiber(nullptr, &self->resumer_bottom_, &self->resumer_size_);
  self->body_();
}

void Fiber::Resume() {
  void* fake_stack = nullptr;
  if (IsSanitized()) __sanitizer_start_switch_fiber(&fake_stack, stack_.data(), stack_.size());
  rules_hip_switch_stack(&resumer_stack_pointer_, stack_pointer_);
  if (IsSanitized()) __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
}

void Fiber::Suspend() {
  void* fake_stack = nullptr;
  if (IsSanitized()) __sanitizer_start_switch_fiber(&fake_stack, resumer_bottom_, resumer_size_);
  rules_hip_switch_stack(&stack_pointer_, resumer_stack_pointer_);
  if (IsSanitized()) __sanitizer_finish_switch_fiber(fake_stack, &resumer_bottom_, &resumer_size_);
}

}  // namespace rules_hip::cpu
