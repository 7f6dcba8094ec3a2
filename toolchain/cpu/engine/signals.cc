#include "toolchain/cpu/engine/signals.h"

#include <sys/mman.h>
#include <ucontext.h>

#include <mutex>

#include "toolchain/cpu/engine/block.h"
#include "toolchain/cpu/memory/arena.h"
#include "toolchain/cpu/memory/region.h"
#include "toolchain/cpu/memory/sanitizer.h"
#include "toolchain/cpu/report/log.h"

namespace rules_hip::cpu {
namespace {

constexpr int kSignals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
struct sigaction earlier_actions[NSIG];
// Install touches it before any handler, in which its first use could allocate.
thread_local FaultTrap* current_trap;

// With these bits a user's address becomes one of the operating system's.
constexpr uintptr_t kUnreachableBits = ~uintptr_t{0} << 47;

std::string DescribeAccess(void* address) {
  const uintptr_t bits = reinterpret_cast<uintptr_t>(address), original = bits & ~kUnreachableBits;
  if (bits < kUnreachableBits || original < kPage || original > ~kUnreachableBits - kPage) {
    return Format("it accessed an illegal or misaligned address (%#lx), or overran its stack.", bits);
  }
  unsigned char resident;
  const bool mapped = mincore(reinterpret_cast<void*>(original & -kPage), 1, &resident) == 0;
  return Format(mapped ? "it accessed host memory (%#lx) that is neither pinned nor managed."
                       : "it accessed an illegal address (%#lx).",
                original);
}

}  // namespace

void* Unreachable(void* pointer) {
  return reinterpret_cast<void*>(reinterpret_cast<uintptr_t>(pointer) | kUnreachableBits);
}

void ReportHostAccess(const void* address, const Stack& stack) {
  const std::string place = stack.Place();
  const auto region = NearestRegion(address);
  Report(Fault::kIllegalAddress, {place},
         Format("the host accesses device memory (%p) at %s. Copy it, or use managed memory.", address,
                place.c_str()) +
             (region ? "\n  " + Describe(address, *region) : ""));
}

FaultTrap::~FaultTrap() {
  if (signal_stack_.data() == nullptr) return;
  const stack_t none = {nullptr, SS_DISABLE, 0};
  sigaltstack(&none, nullptr);
}

void FaultTrap::Install() {
  current_trap = this;
  // A kernel that has overrun its stack leaves no room there for the handler.
  signal_stack_.Reserve(256 << 10);
  const stack_t stack = {signal_stack_.data(), 0, signal_stack_.size()};
  sigaltstack(&stack, nullptr);
  CatchCrashes();
}

void CatchCrashes() {
  if (IsSanitized()) return;
  static std::once_flag once;
  std::call_once(once, [] {
    struct sigaction action = {};
    action.sa_sigaction = FaultTrap::Handle;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (const int number : kSignals) sigaction(number, &action, &earlier_actions[number]);
  });
}

void FaultTrap::Handle(int number, siginfo_t* info, void* context) {
  void* instruction = reinterpret_cast<void*>(static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP]);
  if (Block::Current() != nullptr) {
    // After a wild jump, walking the stack faults in its turn.
    if (current_trap->signal_ == 0) {
      current_trap->signal_ = number;
      current_trap->address_ = info->si_addr;
      current_trap->stack_ = Stack::Interrupted(instruction);
    }
    current_trap->Leave();
  }
  if (number == SIGSEGV && InDeviceZone(info->si_addr))
    ReportHostAccess(info->si_addr, Stack::Interrupted(instruction));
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

std::optional<Crash> FaultTrap::Run(void (*body)(void*), void* context) {
  if (current_trap == nullptr && !IsSanitized()) Install();
  signal_ = 0;
  stack_ = {};
  if (sigsetjmp(exit_, 0) == 0) body(context);
  if (signal_ == 0) return std::nullopt;
  if (signal_ == SIGFPE) return Crash{Fault::kTrap, "an integer division overflowed.", stack_};
  if (signal_ == SIGILL) return Crash{Fault::kTrap, "it reached code that a correct program cannot.", stack_};
  return Crash{Fault::kIllegalAddress, DescribeAccess(address_), stack_};
}

}  // namespace rules_hip::cpu
