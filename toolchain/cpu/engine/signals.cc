#include "toolchain/cpu/engine/signals.h"

#include <cstdio>
#include <mutex>

#include "toolchain/cpu/engine/block.h"
#include "toolchain/cpu/engine/sanitizer.h"

namespace rules_hip::cpu {
namespace {

constexpr int kSignals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
struct sigaction earlier_actions[NSIG];
// Not initial-exec, which the gold linker gets wrong for a local symbol. Install touches it before any
// handler.
thread_local FaultTrap* current_trap;

}  // namespace

FaultTrap::~FaultTrap() {
  if (signal_stack_.data() == nullptr) return;
  const stack_t none = {nullptr, SS_DISABLE, 0};
  sigaltstack(&none, nullptr);
}

void FaultTrap::Install() {
  current_trap = this;
  // A kernel that has overrun its stack leaves no room there for the handler.
  signal_stack_.Reserve(64 << 10);
  const stack_t stack = {signal_stack_.data(), 0, signal_stack_.size()};
  sigaltstack(&stack, nullptr);
  static std::once_flag once;
  std::call_once(once, [] {
    struct sigaction action = {};
    action.sa_sigaction = Handle;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int number : kSignals) sigaction(number, &action, &earlier_actions[number]);
  });
}

void FaultTrap::Handle(int number, siginfo_t* info, void* context) {
  if (Block::Current() != nullptr) {
    current_trap->signal_ = number;
    current_trap->address_ = info->si_addr;
    current_trap->Leave();
  }
  const struct sigaction& earlier = earlier_actions[number];
  if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN) {
    sigaction(number, &earlier, nullptr);
    raise(number);
  } else if (earlier.sa_flags & SA_SIGINFO) {
    earlier.sa_sigaction(number, info, context);
  } else {
    earlier.sa_handler(number);
  }
}

void FaultTrap::Leave() { siglongjmp(exit_, 1); }

std::optional<Fault> FaultTrap::Run(void (*body)(void*), void* context) {
  if (current_trap == nullptr && !IsSanitized()) Install();
  signal_ = 0;
  if (sigsetjmp(exit_, 0) == 0) body(context);
  if (signal_ == 0) return std::nullopt;
  if (signal_ == SIGFPE) return Fault{Status::kTrap, "an integer division overflowed"};
  if (signal_ == SIGILL)
    return Fault{Status::kTrap, "it reached code that cannot be reached in a correct program"};
  char text[160];
  std::snprintf(text, sizeof text,
                "it accessed an illegal or misaligned address (%p), or overran its stack. "
                "Build with --config=asan to find the line",
                address_);
  return Fault{Status::kIllegalAddress, text};
}

}  // namespace rules_hip::cpu
