// The way into a stream: work goes to the queue, or to the graph that the stream is capturing.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_SUBMIT_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_SUBMIT_H_

#include <memory>

#include "toolchain/cpu/runtime/event.h"
#include "toolchain/cpu/runtime/operation.h"
#include "toolchain/cpu/runtime/stream.h"

namespace rules_hip::cpu {

// Enqueues `operation`, or adds it to the graph that `stream` is capturing.
void Submit(Stream& stream, const Operation& operation);

// Enqueues a task that no graph can hold.
std::shared_ptr<Task> SubmitTask(Stream& stream, Task task);

// Waits for the stream, and fails if its device has.
void Synchronize(Stream& stream);

// Fails if the stream's work cannot run: it is being captured, or its device has a fault.
void RequireUsable(Stream& stream);

void RecordEvent(Event& event, Stream& stream);

// Makes the stream's later work wait for the event's latest record.
void AwaitEvent(const Event& event, Stream& stream);

// Submits the graph's operations to one stream, in an order that its edges allow.
void SubmitGraph(Stream& stream, const ihipGraph& graph);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_SUBMIT_H_
