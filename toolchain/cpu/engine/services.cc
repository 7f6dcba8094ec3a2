// What a running kernel asks of the engine, besides printing.
#include <cfenv>
#include <chrono>

#include "toolchain/cpu/abi/execution.h"
#include "toolchain/cpu/engine/block.h"
#include "toolchain/cpu/engine/report.h"
#include "toolchain/cpu/engine/worker.h"

using namespace rules_hip::cpu;

void rules_hip_cpu_offer(uint32_t value) { Block::Current()->Offer(value); }
void rules_hip_cpu_ask(uint32_t lane) { Block::Current()->Ask(lane); }
void rules_hip_cpu_wait(uint32_t site) { Block::Current()->Wait(site); }
void rules_hip_cpu_enter(uint32_t site) { Block::Current()->call_path().push_back(site); }
void rules_hip_cpu_leave() { Block::Current()->call_path().pop_back(); }
void rules_hip_cpu_observe(uint64_t value) { Block::Current()->Observe(value); }

void rules_hip_cpu_stop(StopReason reason, const char* text, const char* place) {
  const bool unsupported = reason == StopReason::kUnsupported;
  Block::Current()->job().Fail(unsupported ? Fault::kUnimplemented : Fault::kTrap,
                               "stopped at " + std::string(place) + " in " + NameOf(*Block::Current()) +
                                   ": " + (unsupported ? "the CPU device cannot run " : "") + text,
                               place);
  LeaveKernel();
}

void rules_hip_cpu_assert(const char* condition, const char* file, uint32_t line, const char* function,
                          uint32_t thread_x) {
  const Block& block = *Block::Current();
  const std::string place = file + (":" + std::to_string(line));
  block.job().Fail(Fault::kAssert,
                   "stopped in " + NameOf(block) + ", thread " +
                       Triple(thread_x, block.state().words[kThreadY], block.state().words[kThreadZ]) +
                       ":\n" + place + ": " + function + ": Device-side assertion `" + condition +
                       "' failed.",
                   place);
  LeaveKernel();
}

uint32_t rules_hip_cpu_is_private(const void* address) { return IsPrivate(address); }

uint64_t rules_hip_cpu_nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void rules_hip_cpu_set_rounding(uint32_t mode) {
  constexpr int kModes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  std::fesetround(kModes[mode]);
}
