// What the environment asks of the CPU device.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ENGINE_SETTINGS_H_
#define RULES_HIP_TOOLCHAIN_CPU_ENGINE_SETTINGS_H_

#include <chrono>
#include <cstdint>

namespace rules_hip::cpu {

inline constexpr int kMaxDevices = 64;

// A GPU's fresh memory is often zero by chance, and programs come to rely on it. This variable lets them run.
inline constexpr char kFreshMemoryVariable[] = "RULES_HIP_CPU_FRESH_MEMORY";

struct Settings {
  unsigned workers;  // The threads that share the blocks of a launch.
  uint64_t seed;     // 0 runs waves and blocks in order.
  std::chrono::seconds deadlock_after;
  int devices;
  bool poisons_fresh_memory;  // Else it is zeroed.

  // Reads the environment once. A value that makes no sense ends the process.
  static const Settings& Get();
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ENGINE_SETTINGS_H_
