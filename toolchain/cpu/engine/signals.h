// Turns a crash inside a kernel into a failure of its launch, and explains the host's on device memory.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ENGINE_SIGNALS_H_
#define RULES_HIP_TOOLCHAIN_CPU_ENGINE_SIGNALS_H_

#include <setjmp.h>
#include <signal.h>

#include <optional>
#include <string>

#include "toolchain/cpu/engine/engine.h"
#include "toolchain/cpu/engine/mapping.h"

namespace rules_hip::cpu {

struct Crash {
  Fault fault;
  std::string description;
  Stack stack;
};

// Installs the handlers, once. Under AddressSanitizer it does nothing, since that has a better report.
void CatchCrashes();

void ReportHostAccess(const void* address, const Stack& stack);

// A pointer that faults, and from which the report gets the given one back.
void* Unreachable(void* pointer);

// Belongs to one thread.
class FaultTrap {
 public:
  ~FaultTrap();

  // Calls body(context), whose frames must need no unwinding while a kernel runs.
  std::optional<Crash> Run(void (*body)(void*), void* context);

  // Returns from Run at once, with no fault.
  [[noreturn]] void Leave();

 private:
  friend void CatchCrashes();
  static void Handle(int number, siginfo_t* info, void* context);
  void Install();

  sigjmp_buf exit_;
  volatile int signal_ = 0;
  void* volatile address_ = nullptr;
  Stack stack_;
  Mapping signal_stack_;
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ENGINE_SIGNALS_H_
