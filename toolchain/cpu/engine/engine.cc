#include "toolchain/cpu/engine/engine.h"

#include <cxxabi.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "toolchain/cpu/engine/job.h"
#include "toolchain/cpu/engine/pool.h"
#include "toolchain/cpu/engine/settings.h"
#include "toolchain/cpu/engine/worker.h"

namespace rules_hip::cpu {
namespace {

// Each level is told by the features that came to processors last.
uint32_t HostLevel() {
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("popcnt")) return 1;
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2"))
    return 2;
  return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") ? 4 : 3;
}

}  // namespace

std::string NameOf(const Kernel& kernel) {
  // The plain name of an extern "C" kernel, such as "f", could be taken for a mangled type.
  const std::unique_ptr<char, void (*)(void*)> text(
      kernel.name[0] == '_' ? abi::__cxa_demangle(kernel.name, nullptr, nullptr, nullptr) : nullptr,
      std::free);
  return text ? text.get() : kernel.name;
}

Outcome Run(const Launch& launch) {
  Job job(launch);
  if (launch.module->x86_level > HostLevel()) {
    job.Fail(Status::kUnsupported,
             "was compiled for x86-64-v" + std::to_string(launch.module->x86_level) +
                 ", which this processor lacks. Build with --@rules_hip//toolchain/cpu:x86_level=" +
                 std::to_string(HostLevel()));
  } else {
    Share(std::min<uint64_t>(Settings::Get().workers, job.block_count) - 1, [&job] { Work(job); });
  }
  Outcome outcome = job.TakeOutcome();
  if (outcome.status != Status::kOk) {
    std::fflush(stdout);
    std::fprintf(stderr, "rules_hip CPU device: %s\n", outcome.message.c_str());
  }
  return outcome;
}

}  // namespace rules_hip::cpu
