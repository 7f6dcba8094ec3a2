// Runs kernels on the host's cores.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ENGINE_ENGINE_H_
#define RULES_HIP_TOOLCHAIN_CPU_ENGINE_ENGINE_H_

#include <cstdint>
#include <string>

#include "toolchain/cpu/abi/module.h"

namespace rules_hip::cpu {

// Fresh memory is filled with this byte: a NaN as any floating-point type, and a wild pointer.
inline constexpr unsigned char kPoisonByte = 0xff;

// A worker keeps up to this many blocks alive when they wait for each other, so a cooperative launch may
// have at most this many.
inline constexpr uint32_t kMaxResidentBlocks = 256;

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
};

enum class Status {
  kOk,
  kAssertFailed,
  kTrap,
  kIllegalAddress,
  kDeadlock,
  kUnsupported,  // The kernel reached something that this device cannot do.
};

struct Outcome {
  Status status = Status::kOk;
  std::string message;  // Names the kernel and the place. Run has already written it to stderr.
};

// Runs a launch to its end, or to its first failure. Several threads may call it at once.
Outcome Run(const Launch& launch);

// The kernel's name as the source has it.
std::string NameOf(const Kernel& kernel);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ENGINE_ENGINE_H_
