#include "toolchain/cpu/engine/engine.h"

#include <algorithm>

#include "toolchain/cpu/engine/job.h"
#include "toolchain/cpu/engine/pool.h"
#include "toolchain/cpu/engine/settings.h"
#include "toolchain/cpu/engine/worker.h"
#include "toolchain/cpu/report/log.h"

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

std::optional<Fault> Run(const Launch& launch) {
  Job job(launch);
  if (launch.module->x86_level > HostLevel()) {
    job.Fail(Fault::kUnimplemented,
             Format("was compiled for x86-64-v%u, which this processor lacks. Build with "
                    "--@rules_hip//toolchain/cpu:x86_level=%u",
                    launch.module->x86_level, HostLevel()));
  } else {
    const uint64_t workers = launch.observer != nullptr ? 1 : Settings::Get().workers;
    Share(std::min(workers, job.block_count) - 1, [&job] { Work(job); });
  }
  return job.Conclude();
}

bool InArguments(const Launch& launch, const void* address) {
  const uint32_t count = launch.kernel->argument_count;
  return count > 0 && address >= launch.arguments[0] &&
         address < static_cast<char*>(launch.arguments[count - 1]) + launch.kernel->arguments[count - 1].size;
}

}  // namespace rules_hip::cpu
