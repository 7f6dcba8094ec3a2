// What the environment asks of the engine.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ENGINE_SETTINGS_H_
#define RULES_HIP_TOOLCHAIN_CPU_ENGINE_SETTINGS_H_

#include <chrono>
#include <cstdint>

namespace rules_hip::cpu {

struct Settings {
  unsigned workers;
  uint64_t seed;  // 0 runs waves and blocks in order.
  std::chrono::seconds deadlock_after;

  // Reads the environment once. A value that makes no sense ends the process.
  static const Settings& Get();
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ENGINE_SETTINGS_H_
