// Each device's own copy of the __device__ and __constant__ variables.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_VARIABLES_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_VARIABLES_H_

#include <memory>
#include <vector>

#include "toolchain/cpu/abi/module.h"
#include "toolchain/cpu/runtime/allocation.h"

namespace rules_hip::cpu {

// Those of one module on one device.
struct Variables {
  // Points the module's kernels at them. Launches run one at a time, so it lasts for one.
  void MakeCurrent() const;

  const Module& module;
  std::vector<std::shared_ptr<Allocation>> copies;  // In the module's order, and null for its constants.
};

// Makes a module's constants known as memory that kernels may read.
void IntroduceVariables(const Module& module);

// The first call for a device gives them their initial values.
std::shared_ptr<const Variables> VariablesOn(int device, const Module& module);

// The next use starts from the initial values again.
void ResetVariables(int device);
void ForgetVariables(const Module& module);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_VARIABLES_H_
