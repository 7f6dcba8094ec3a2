// Runs kernels on the host's cores.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ENGINE_ENGINE_H_
#define RULES_HIP_TOOLCHAIN_CPU_ENGINE_ENGINE_H_

#include <cstdint>
#include <optional>

#include "toolchain/cpu/abi/module.h"
#include "toolchain/cpu/report/fault.h"

namespace rules_hip::cpu {

class Observer;

struct Extent {
  uint32_t x = 1, y = 1, z = 1;
};

// The caller has checked the shape: no extent is 0, and a block has at most kernel->max_threads threads.
struct Launch {
  const Module* module = nullptr;
  const Kernel* kernel = nullptr;
  Extent grid;
  Extent block;
  uint32_t dynamic_shared_bytes = 0;
  void* const* arguments = nullptr;  // One pointer per argument, aligned as kernel->arguments says.
  bool cooperative = false;          // Whether the kernel may synchronise its grid.
  // As many blocks as the GPU would hold at once. A worker keeps up to so many alive while they wait for each
  // other.
  uint32_t resident_blocks = 1;
  int device = 0;
  uint64_t peers = 0;  // One bit for each other device whose memory it has access to.
  const Stack* launched_at = nullptr;
  Observer* observer = nullptr;  // With one, all blocks run on the calling thread.
};

// Runs a launch to its end, or to its first fault, which it reports. Several threads may call it at once.
std::optional<Fault> Run(const Launch& launch);

// Whether an address lies in the launch's own copy of its arguments.
bool InArguments(const Launch& launch, const void* address);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ENGINE_ENGINE_H_
