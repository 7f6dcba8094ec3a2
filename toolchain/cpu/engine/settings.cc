#include "toolchain/cpu/engine/settings.h"

#include <sched.h>

#include <charconv>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace rules_hip::cpu {
namespace {

uint64_t Number(const char* name, uint64_t otherwise, uint64_t least, uint64_t most) {
  const char* text = std::getenv(name);
  if (text == nullptr || *text == '\0') return otherwise;
  const char* end = text + std::strlen(text);
  uint64_t value = 0;
  const auto [stop, error] = std::from_chars(text, end, value);
  if (error != std::errc() || stop != end || value < least || value > most) {
    std::fprintf(stderr,
                 "rules_hip CPU device: %s is \"%s\"; set it to a number from %" PRIu64 " to %" PRIu64 "\n",
                 name, text, least, most);
    std::_Exit(EXIT_FAILURE);
  }
  return value;
}

unsigned UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

const Settings& Settings::Get() {
  static const Settings settings = {
      static_cast<unsigned>(Number("RULES_HIP_CPU_WORKERS", UsableCores(), 1, 1024)),
      Number("RULES_HIP_CPU_SEED", 0, 0, UINT64_MAX),
      std::chrono::seconds(Number("RULES_HIP_CPU_DEADLOCK_SECONDS", 10, 1, 1000000)),
  };
  return settings;
}

}  // namespace rules_hip::cpu
