#include "toolchain/cpu/runtime/target.h"

#include <cstdio>
#include <cstdlib>

namespace rules_hip::cpu {
namespace {

Target& TheTarget() {
  static Target& target = *new Target;  // Static destructors may still use the device.
  return target;
}

}  // namespace

const Target& EmulatedTarget() { return TheTarget(); }

// Each program and shared library calls this as it is loaded; see toolchain/cpu/choose_target.c.
extern "C" void rules_hip_cpu_choose_target(const char* id, int wave_size, int shared_bytes) {
  Target& target = TheTarget();
  if (!target.id.empty()) return;
  target.id = id;
  target.wave_size = wave_size;
  target.shared_bytes = shared_bytes;
  // A processor's name ends with one digit each for minor version and stepping: gfx90a, gfx1100. A generic
  // one spells its version out: gfx9-generic, gfx10-3-generic.
  const std::string version = target.id.substr(0, target.id.find(':')).substr(3);
  if (version.find('-') != std::string::npos) {
    std::sscanf(version.c_str(), "%d-%d", &target.major, &target.minor);
  } else {
    target.major = std::atoi(version.substr(0, version.size() - 2).c_str());
    target.minor = version[version.size() - 2] - '0';
  }
}

}  // namespace rules_hip::cpu
