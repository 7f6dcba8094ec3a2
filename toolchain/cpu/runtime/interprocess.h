// Memory and events that other processes use.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_INTERPROCESS_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_INTERPROCESS_H_

#include <memory>

#include "toolchain/cpu/runtime/queue.h"

namespace rules_hip::cpu {

struct SharedEvent;

std::shared_ptr<SharedEvent> NewSharedEvent();

// The task for a new record, which tells the other processes when it is reached.
Task SharedRecord(const std::shared_ptr<SharedEvent>& event);

// If the latest record is another process's, and new, enqueues a task that ends with it. Else null.
std::shared_ptr<Task> FollowOthers(const std::shared_ptr<SharedEvent>& event);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_INTERPROCESS_H_
