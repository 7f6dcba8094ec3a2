// How the checker follows a launch.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ENGINE_OBSERVER_H_
#define RULES_HIP_TOOLCHAIN_CPU_ENGINE_OBSERVER_H_

#include <cstdint>

#include "toolchain/cpu/abi/execution.h"

namespace rules_hip::cpu {

class Block;

class Observer {
 public:
  // The object now stands for a new block.
  virtual void Started(const Block& block) = 0;
  // The calls that follow are about this block.
  virtual void Entered(const Block& block) = 0;
  // Some lanes of a wave go on from a site.
  virtual void Resumed(uint32_t wave, uint64_t lanes, SiteKind kind) = 0;
  // They have all come to their next sites.
  virtual void Paused() = 0;
  // Every thread that has not finished waits at a barrier, and is about to pass it.
  virtual void ReachedBarrier() = 0;

 protected:
  ~Observer() = default;
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ENGINE_OBSERVER_H_
