// The shape of the device.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_OCCUPANCY_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_OCCUPANCY_H_

#include <cstddef>

#include "toolchain/cpu/runtime/module.h"
#include "toolchain/cpu/runtime/target.h"

namespace rules_hip::cpu {

// These are an AMD GPU's, so that a launch which is too large for one fails here too.
inline constexpr int kMaxThreadsPerBlock = 1024;
inline constexpr int kMaxThreadsPerMultiprocessor = 2048;
inline constexpr int kMaxBlocksPerMultiprocessor = 32;

int ActiveBlocksPerMultiprocessor(const Function& function, int block_size, size_t dynamic_shared_bytes);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_OCCUPANCY_H_
