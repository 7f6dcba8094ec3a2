#include "toolchain/cpu/runtime/event.h"

#include "toolchain/cpu/runtime/capture.h"
#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/submit.h"

namespace rules_hip::cpu {
namespace {

constexpr unsigned kKnownFlags = hipEventBlockingSync | hipEventDisableTiming | hipEventInterprocess |
                                 hipEventDisableSystemFence | hipEventReleaseToDevice |
                                 hipEventReleaseToSystem;

// The event's latest record, if any, for the host to look at.
std::shared_ptr<Task> LatestRecord(hipEvent_t handle) {
  const Event& event = GetEvent(handle);
  if (const auto capture = event.capture.lock()) Invalidate(*capture, hipErrorCapturedEvent);
  if (event.task) RequireNoFault(GetDevice(event.task->sequence.device));
  return event.task;
}

}  // namespace

Event& GetEvent(hipEvent_t handle) {
  Event& event = *Global<Events>().Get(handle);
  if (const auto theirs = event.shared ? FollowOthers(event.shared) : nullptr) event.task = theirs;
  return event;
}

Operation EventOperation(hipGraphNodeType type, hipEvent_t event) {
  Operation operation(type);
  const bool records = type == hipGraphNodeTypeEventRecord;
  (records ? operation.params.eventRecord.event : operation.params.eventWait.event) = &GetEvent(event);
  return operation;
}

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

hipError_t hipEventCreateWithFlags(hipEvent_t* handle, unsigned flags) {
  return Api([&] {
    Require(handle != nullptr && (flags & ~kKnownFlags) == 0);
    *handle = Global<Events>().Add(std::make_shared<Event>());
    (*handle)->flags = flags;
    if (flags & hipEventInterprocess) (*handle)->shared = NewSharedEvent();
  });
}

hipError_t hipEventCreate(hipEvent_t* handle) { return hipEventCreateWithFlags(handle, hipEventDefault); }

hipError_t hipEventDestroy(hipEvent_t handle) {
  return Api([&] { Global<Events>().Remove(handle); });
}

// With the External flag, a capture takes the record or the wait as a node instead of as an edge.
hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream, unsigned flags) {
  return Api([&] {
    if (flags == hipEventRecordDefault) return RecordEvent(GetEvent(event), GetStream(stream));
    Require(flags == hipEventRecordExternal);
    Submit(GetStream(stream), EventOperation(hipGraphNodeTypeEventRecord, event));
  });
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  return hipEventRecordWithFlags(event, stream, hipEventRecordDefault);
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags) {
  constexpr unsigned kWaitExternal = 1;  // ROCm 6 has no name for it.
  return Api([&] {
    if (flags == 0) return AwaitEvent(GetEvent(event), GetStream(stream));
    Require(flags == kWaitExternal);
    Submit(GetStream(stream), EventOperation(hipGraphNodeTypeWaitEvent, event));
  });
}

hipError_t hipEventSynchronize(hipEvent_t event) {
  return Api([&] {
    const auto record = LatestRecord(event);
    if (!record) return;
    WaitForTask(*record);
    RequireNoFault(GetDevice(record->sequence.device));
  });
}

hipError_t hipEventQuery(hipEvent_t event) {
  bool pending = false;
  const hipError_t status = Api([&] {
    const auto record = LatestRecord(event);
    pending = record && !record->done;
    if (record && record->done) WaitForTask(*record);
  });
  return pending ? NotReady() : status;
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  return Api([&] {
    Require(milliseconds != nullptr);
    const auto first = LatestRecord(start);
    const auto second = LatestRecord(stop);
    Require(first && second && ((start->flags | stop->flags) & hipEventDisableTiming) == 0,
            hipErrorInvalidHandle);
    Require(first->done && second->done, hipErrorNotReady);
    WaitForTask(*first);
    WaitForTask(*second);
    *milliseconds = std::chrono::duration<float, std::milli>(second->done_at - first->done_at).count();
  });
}
