#include "toolchain/cpu/runtime/submit.h"

#include <map>
#include <utility>

#include "toolchain/cpu/runtime/allocation.h"
#include "toolchain/cpu/runtime/capture.h"
#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/graph.h"
#include "toolchain/cpu/runtime/library.h"
#include "toolchain/cpu/runtime/target.h"
#include "toolchain/cpu/runtime/work.h"

namespace rules_hip::cpu {

void RequireUsable(Stream& stream) {
  ForbidCapturing(stream);
  RequireNoFault(GetDevice(stream.sequence.device));
}

std::shared_ptr<Task> SubmitTask(Stream& stream, Task task) {
  RequireUsable(stream);
  task.sequence = stream.sequence;
  return Enqueue(std::move(task));
}

void Submit(Stream& stream, const Operation& operation) {
  if (stream.capture) return AddToCapture(stream, operation);
  switch (operation.type()) {
    case hipGraphNodeTypeEventRecord:
      return RecordEvent(GetEvent(operation.params.eventRecord.event), stream);
    case hipGraphNodeTypeWaitEvent:
      return AwaitEvent(GetEvent(operation.params.eventWait.event), stream);
    case hipGraphNodeTypeGraph:
      return SubmitGraph(stream, *operation.params.graph.graph);
    case hipGraphNodeTypeMemAlloc:
      Hold(std::static_pointer_cast<Allocation>(operation.storage));
      break;
    case hipGraphNodeTypeMemFree:
      Release(*static_cast<Allocation*>(operation.storage.get()));
      break;
    default:
      break;
  }
  SubmitTask(stream, TaskFor(operation));
}

void Synchronize(Stream& stream) {
  RequireUsable(stream);
  Device& device = GetDevice(stream.sequence.device);
  WaitForSequence(stream.sequence);
  RequireNoFault(device);
}

void RecordEvent(Event& event, Stream& stream) {
  event.task =
      stream.capture ? nullptr : SubmitTask(stream, event.shared ? SharedRecord(event.shared) : Task{});
  event.capture = stream.capture;
  event.capture_tail = stream.capture_tail;
}

void AwaitEvent(const Event& event, Stream& stream) {
  if (const auto capture = event.capture.lock()) return JoinCapture(stream, capture, event.capture_tail);
  if (!event.task) return;
  if (stream.capture) Invalidate(*stream.capture, hipErrorStreamCaptureIsolation);
  Task task;
  task.ready = [record = event.task] { return record->done; };
  task.step = std::make_shared<Step>();
  task.step->before = event.task->step->Through();
  SubmitTask(stream, std::move(task));
}

void SubmitGraph(Stream& stream, const Graph& graph) {
  // The nodes run one after another, but the checker is told only of the edges.
  const Past before = PastOf(stream.sequence);
  Past all = before;
  std::map<const Node*, Past> through;
  for (const Node* node : InDependencyOrder(graph)) {
    if (EmulatedTarget().checks) {
      Past& past = PastOf(stream.sequence) = before;
      for (const Node* earlier : node->after) past.Join(through[earlier]);
    }
    if (node->enabled) Submit(stream, node->operation);
    if (EmulatedTarget().checks) all.Join(through[node] = PastOf(stream.sequence));
  }
  PastOf(stream.sequence) = all;
  if (graph.user_objects.empty()) return;
  Operation keep_alive;
  keep_alive.storage = std::make_shared<decltype(graph.user_objects)>(graph.user_objects);
  Submit(stream, keep_alive);
}

Operation HostOperation(const hipHostNodeParams& params) {
  Require(params.fn != nullptr);
  Operation operation(hipGraphNodeTypeHost);
  operation.params.host = params;
  return operation;
}

hipError_t EnqueueLibraryWork(hipStream_t stream, std::function<void()> work, std::function<bool()> ready) {
  return Api([&] {
    using Work = std::function<void()>;
    auto kept = std::make_shared<Work>(std::move(work));
    Operation operation = HostOperation({[](void* w) { (*static_cast<Work*>(w))(); }, kept.get()});
    operation.storage = std::move(kept);
    operation.is_library_work = true;
    operation.ready = std::move(ready);
    WaitForRoom();
    Submit(GetStream(stream), operation);
  });
}

}  // namespace rules_hip::cpu
