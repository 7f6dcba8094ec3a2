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

// Programs size their grids by this. It does not follow the host's cores, so that the order of a
// floating-point reduction is the same on every machine.
inline constexpr int kMultiprocessors = 8;

int ActiveBlocksPerMultiprocessor(const Function& function, int block_size, size_t dynamic_shared_bytes);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_OCCUPANCY_H_
