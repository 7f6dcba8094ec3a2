// rocRAND's engines, and the order in which its kernels deal their words out to an array.
#ifndef RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RAND_SEQUENCE_H_
#define RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RAND_SEQUENCE_H_

#include <memory>

#include "toolchain/cpu/libraries/rand/api.h"
#include "toolchain/cpu/libraries/rand/distribution.h"

namespace rules_hip::cpu::rng {

struct Settings {
  hiprandRngType_t type;
  uint64_t seed = 0;
  uint64_t offset = 0;
  unsigned dimensions = 1;
};

class Sequence {
 public:
  virtual ~Sequence() = default;
  virtual void Fill(char* data, size_t count, const Distribution& distribution) = 0;
};

// Fails for an engine that is not implemented.
Word WordOf(hiprandRngType_t type);

std::shared_ptr<Sequence> NewSequence(const Settings& settings);

}  // namespace rules_hip::cpu::rng

#endif  // RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RAND_SEQUENCE_H_
