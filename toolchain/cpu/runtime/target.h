// The architecture that the device behaves as.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_TARGET_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_TARGET_H_

#include <cstddef>
#include <string>

#include "toolchain/cpu/runtime/model.h"

namespace rules_hip::cpu {

struct Target {
  std::string id;
  Model model{};
  int wave_size = 0;
  int major = 0;
  int minor = 0;
  size_t shared_bytes = 0;  // For one block, and also for all the blocks of a multiprocessor.
  bool checks = false;      // Whether the program was built with --config=check.
};

const Target& EmulatedTarget();

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_TARGET_H_
