// Events: marks in a stream that the host and other streams can wait for.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_EVENT_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_EVENT_H_

#include <memory>
#include <vector>

#include "toolchain/cpu/runtime/handles.h"
#include "toolchain/cpu/runtime/interprocess.h"
#include "toolchain/cpu/runtime/stream.h"

struct ihipEvent_t {
  unsigned flags = 0;
  // The latest record: a task, or else a place in a capture. Neither, before the first.
  std::shared_ptr<rules_hip::cpu::Task> task;
  std::weak_ptr<rules_hip::cpu::Capture> capture;
  std::vector<hipGraphNode_t> capture_tail;
  std::shared_ptr<rules_hip::cpu::SharedEvent> shared;  // If other processes may use it.
};

namespace rules_hip::cpu {

using Event = ihipEvent_t;
using Events = Handles<Event, hipErrorInvalidHandle>;

Event& GetEvent(hipEvent_t handle);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_EVENT_H_
