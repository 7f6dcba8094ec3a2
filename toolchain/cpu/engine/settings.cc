#include "toolchain/cpu/engine/settings.h"

#include <sched.h>

#include <charconv>
#include <cstdlib>
#include <string>
#include <string_view>

#include "toolchain/cpu/report/log.h"

namespace rules_hip::cpu {
namespace {

std::string_view Variable(const char* name) {
  const char* text = std::getenv(name);
  return text == nullptr ? "" : text;
}

[[noreturn]] void Refuse(const char* name, const std::string& wanted) {
  Log(Format("%s is \"%s\"; set it to %s", name, std::getenv(name), wanted.c_str()));
  std::_Exit(EXIT_FAILURE);
}

uint64_t Number(const char* name, uint64_t otherwise, uint64_t least, uint64_t most) {
  const std::string_view text = Variable(name);
  if (text.empty()) return otherwise;
  const char* end = text.data() + text.size();
  uint64_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || value < least || value > most)
    Refuse(name, "a number from " + std::to_string(least) + " to " + std::to_string(most));
  return value;
}

bool PoisonsFreshMemory() {
  const std::string_view text = Variable(kFreshMemoryVariable);
  if (!text.empty() && text != "poison" && text != "zero") Refuse(kFreshMemoryVariable, "poison or zero");
  return text != "zero";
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
      static_cast<int>(Number("RULES_HIP_CPU_DEVICES", 1, 1, kMaxDevices)),
      PoisonsFreshMemory(),
  };
  return settings;
}

}  // namespace rules_hip::cpu
