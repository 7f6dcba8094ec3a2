// Turns a crash inside a kernel into a failure of its launch.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ENGINE_SIGNALS_H_
#define RULES_HIP_TOOLCHAIN_CPU_ENGINE_SIGNALS_H_

#include <setjmp.h>
#include <signal.h>

#include <optional>
#include <string>

#include "toolchain/cpu/engine/engine.h"
#include "toolchain/cpu/engine/mapping.h"

namespace rules_hip::cpu {

struct Fault {
  Status status;
  std::string description;
};

// Belongs to one thread. Under AddressSanitizer it catches nothing, since that has a better report.
class FaultTrap {
 public:
  ~FaultTrap();

  // Calls body(context), whose frames must need no unwinding while a kernel runs.
  std::optional<Fault> Run(void (*body)(void*), void* context);

  // Returns from Run at once, with no fault.
  [[noreturn]] void Leave();

 private:
  static void Handle(int number, siginfo_t* info, void* context);
  void Install();

  sigjmp_buf exit_;
  volatile int signal_ = 0;
  void* volatile address_ = nullptr;
  Mapping signal_stack_;
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ENGINE_SIGNALS_H_
