// hipRAND's statuses.
#ifndef RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RAND_API_H_
#define RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RAND_API_H_

#include <hiprand/hiprand.h>

#include "toolchain/cpu/libraries/call/call.h"

namespace rules_hip::cpu::rng {

struct Codes {
  using Status = hiprandStatus_t;
  static constexpr char kTitle[] = "hipRAND";
  static constexpr Status kInvalidValue = HIPRAND_STATUS_OUT_OF_RANGE,
                          kNotSupported = HIPRAND_STATUS_NOT_IMPLEMENTED,
                          kOutOfMemory = HIPRAND_STATUS_ALLOCATION_FAILED,
                          kExecutionFailed = HIPRAND_STATUS_LAUNCH_FAILURE;
};

using Api = Frame<Codes>;

}  // namespace rules_hip::cpu::rng

#endif  // RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RAND_API_H_
