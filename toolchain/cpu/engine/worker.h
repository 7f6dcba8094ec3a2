// One thread's share of a launch.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ENGINE_WORKER_H_
#define RULES_HIP_TOOLCHAIN_CPU_ENGINE_WORKER_H_

#include "toolchain/cpu/engine/job.h"

namespace rules_hip::cpu {

// Runs blocks of the job on this thread until none is left or the job has failed.
void Work(Job& job);

// Leaves the kernel that is running on this thread, whose job must have failed. Runs no destructors.
[[noreturn]] void LeaveKernel();

// Whether an address is in the variables of the kernel that is running on this thread.
bool IsPrivate(const void* address);

// Whether it is in those, or in the running block's shared memory, state or arguments.
bool IsBlocksOwn(const void* address);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ENGINE_WORKER_H_
