// Turns an operation into a task for the queue.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_WORK_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_WORK_H_

#include "toolchain/cpu/runtime/operation.h"
#include "toolchain/cpu/runtime/queue.h"

namespace rules_hip::cpu {

// For any operation that is not an event's or a graph's.
Task TaskFor(const Operation& operation);

// Call it before the user's function, which may tell the host by its own means that the stream has got so
// far.
void BeginCallback(const Step& step);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_WORK_H_
