// The threads that help with a launch.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ENGINE_POOL_H_
#define RULES_HIP_TOOLCHAIN_CPU_ENGINE_POOL_H_

#include <functional>

namespace rules_hip::cpu {

// Calls `task` on this thread, and on up to `helpers` others if they get to it before that call returns.
// Returns when all the calls have. While one caller has the pool, another gets no help.
void Share(unsigned helpers, const std::function<void()>& task);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ENGINE_POOL_H_
