// The kernels and variables that a program registers as it starts.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_MODULE_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_MODULE_H_

#include "toolchain/cpu/abi/module.h"
#include "toolchain/cpu/runtime/allocation.h"

struct ihipModuleSymbol_t {
  const rules_hip::cpu::Module* module;
  const rules_hip::cpu::Kernel* kernel;
};

namespace rules_hip::cpu {

using Function = ihipModuleSymbol_t;

// `handle` is a kernel's address on the host, or a hipFunction_t.
Function& GetFunction(const void* handle);

// For the kernels of a module that the program loads. The result is a hipFunction_t.
Function& AddFunction(const Function& function);
void RemoveFunction(const Function& function);

// `symbol` is a variable's address on the host.
Allocation& GetVariable(const void* symbol);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_MODULE_H_
