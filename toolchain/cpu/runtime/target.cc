#include "toolchain/cpu/runtime/target.h"

#include <cstdio>
#include <cstdlib>

#include "toolchain/cpu/memory/arena.h"
#include "toolchain/cpu/report/global.h"
#include "toolchain/cpu/report/stack.h"

namespace rules_hip::cpu {

const Target& EmulatedTarget() { return Global<Target>(); }

// Each program and shared library calls this as it is loaded; see toolchain/cpu/choose_target.c.
extern "C" void rules_hip_cpu_choose_target(const char* id, int wave_size, int shared_bytes, int checks,
                                            const char* library_folders) {
  Target& target = Global<Target>();
  if (!target.id.empty()) return;
  target.id = id;
  target.model = ModelOf(id);
  target.wave_size = wave_size;
  target.shared_bytes = shared_bytes;
  target.checks = checks != 0;
  if (target.checks) LeaveGaps();
  SetLibraryFolders(library_folders);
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
