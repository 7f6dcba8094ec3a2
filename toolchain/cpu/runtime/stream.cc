#include "toolchain/cpu/runtime/stream.h"

#include <algorithm>
#include <map>
#include <utility>

#include "toolchain/cpu/runtime/allocation.h"
#include "toolchain/cpu/runtime/capture.h"
#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/event.h"
#include "toolchain/cpu/runtime/graph.h"
#include "toolchain/cpu/runtime/library.h"

namespace rules_hip::cpu {
namespace {

constexpr int kLeastPriority = 1;
constexpr int kGreatestPriority = -1;

struct Streams {
  std::map<hipStream_t, std::unique_ptr<Stream>> created;
  std::unique_ptr<Stream> legacy[kMaxDevices];
  std::vector<std::unique_ptr<Stream>> per_thread;
  uint64_t next_id = 1;
};

thread_local Stream* per_thread_streams[kMaxDevices];
thread_local hipStream_t default_stream = hipStreamLegacy;

std::unique_ptr<Stream> NewStream(Sequence::Kind kind) {
  auto stream = std::make_unique<Stream>();
  stream->sequence = {Global<Streams>().next_id++, CurrentDevice().id, kind};
  return stream;
}

void RequireUsable(Stream& stream) {
  ForbidCapturing(stream);
  RequireNoFault(GetDevice(stream.sequence.device));
}

hipError_t RunOperation(const Operation& operation) {
  const hipGraphNodeParams& params = operation.params;
  switch (operation.type()) {
    case hipGraphNodeTypeKernel:
      return RunKernel(operation);
    case hipGraphNodeTypeMemcpy:
      RunCopy(params.memcpy.copyParams);
      break;
    case hipGraphNodeTypeMemset:
      RunFill(params.memset);
      break;
    case hipGraphNodeTypeHost:
      params.host.fn(params.host.userData);
      break;
    case hipGraphNodeTypeMemAlloc:
      FillFresh(params.alloc.dptr, params.alloc.bytesize);
      break;
    default:
      break;
  }
  return hipSuccess;
}

template <typename Word>
hipError_t WaitValue(hipStream_t stream, void* address, Word value, unsigned flags, Word mask) {
  return Api([&] {
    Require(address != nullptr && flags <= hipStreamWaitValueNor);
    Task task;
    task.ready = [=] {
      const Word word = __atomic_load_n(static_cast<Word*>(address), __ATOMIC_ACQUIRE) & mask;
      if (flags == hipStreamWaitValueGte) return word >= value;
      if (flags == hipStreamWaitValueEq) return word == value;
      if (flags == hipStreamWaitValueAnd) return (word & value) != 0;
      return (~(word | value) & mask) != 0;
    };
    SubmitTask(GetStream(stream), std::move(task));
  });
}

template <typename Word>
hipError_t WriteValue(hipStream_t stream, void* address, Word value) {
  if (address == nullptr) return Record(hipErrorInvalidValue);
  return EnqueueLibraryWork(stream,
                            [=] { __atomic_store_n(static_cast<Word*>(address), value, __ATOMIC_RELEASE); });
}

}  // namespace

PerThreadDefaultStream::PerThreadDefaultStream() { default_stream = hipStreamPerThread; }

PerThreadDefaultStream::~PerThreadDefaultStream() { default_stream = hipStreamLegacy; }

Stream& GetStream(hipStream_t handle) {
  Streams& streams = Global<Streams>();
  const int device = CurrentDevice().id;
  if (handle == nullptr) handle = default_stream;
  if (handle == hipStreamLegacy) {
    if (!streams.legacy[device]) streams.legacy[device] = NewStream(Sequence::kLegacy);
    return *streams.legacy[device];
  }
  if (handle == hipStreamPerThread) {
    Stream*& own = per_thread_streams[device];
    if (own == nullptr) own = streams.per_thread.emplace_back(NewStream(Sequence::kBlocking)).get();
    return *own;
  }
  if (streams.created.count(handle) == 0) {
    Fail(hipErrorInvalidHandle, "stream %p was destroyed, or never created", static_cast<void*>(handle));
  }
  return *handle;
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
  Task task;
  task.run = [operation] { return RunOperation(operation); };
  SubmitTask(stream, std::move(task));
}

void Synchronize(Stream& stream) {
  RequireUsable(stream);
  Device& device = GetDevice(stream.sequence.device);
  WaitForSequence(stream.sequence);
  RequireNoFault(device);
}

void DestroyStreams(int device) {
  auto& created = Global<Streams>().created;
  for (auto it = created.begin(); it != created.end();) {
    if (it->second->sequence.device == device) {
      LeaveCapture(*it->second);
      it = created.erase(it);
    } else {
      ++it;
    }
  }
}

Operation HostOperation(const hipHostNodeParams& params) {
  Require(params.fn != nullptr);
  Operation operation(hipGraphNodeTypeHost);
  operation.params.host = params;
  return operation;
}

hipError_t EnqueueLibraryWork(hipStream_t stream, std::function<void()> work) {
  return Api([&] {
    using Work = std::function<void()>;
    auto kept = std::make_shared<Work>(std::move(work));
    Operation operation = HostOperation({[](void* w) { (*static_cast<Work*>(w))(); }, kept.get()});
    operation.storage = std::move(kept);
    WaitForRoom();
    Submit(GetStream(stream), operation);
  });
}

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

hipError_t hipStreamCreateWithPriority(hipStream_t* handle, unsigned flags, int priority) {
  return Api([&] {
    Require(flags == hipStreamDefault || flags == hipStreamNonBlocking);
    auto stream = NewStream(flags == hipStreamDefault ? Sequence::kBlocking : Sequence::kNonBlocking);
    stream->priority = std::clamp(priority, kGreatestPriority, kLeastPriority);
    Deref(handle) = stream.get();
    Global<Streams>().created[*handle] = std::move(stream);
  });
}

hipError_t hipStreamCreateWithFlags(hipStream_t* handle, unsigned flags) {
  return hipStreamCreateWithPriority(handle, flags, 0);
}

hipError_t hipStreamCreate(hipStream_t* handle) { return hipStreamCreateWithFlags(handle, hipStreamDefault); }

hipError_t hipStreamDestroy(hipStream_t handle) {
  return Api([&] {
    Require(&GetStream(handle) == handle, hipErrorInvalidHandle);
    LeaveCapture(*handle);
    Global<Streams>().created.erase(handle);
  });
}

hipError_t hipStreamSynchronize(hipStream_t handle) {
  return Api([&] { Synchronize(GetStream(handle)); });
}

hipError_t hipStreamQuery(hipStream_t handle) {
  bool busy = false;
  const hipError_t status = Api([&] {
    Stream& stream = GetStream(handle);
    RequireUsable(stream);
    busy = IsBusy(stream.sequence);
  });
  return busy ? NotReady() : status;
}

hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return Api([&] {
    SetIfWanted(least, kLeastPriority);
    SetIfWanted(greatest, kGreatestPriority);
  });
}

hipError_t hipStreamGetPriority(hipStream_t handle, int* priority) {
  return Api([&] { Deref(priority) = GetStream(handle).priority; });
}

hipError_t hipStreamGetFlags(hipStream_t handle, unsigned* flags) {
  return Api([&] {
    const bool blocking = GetStream(handle).sequence.kind != Sequence::kNonBlocking;
    Deref(flags) = blocking ? hipStreamDefault : hipStreamNonBlocking;
  });
}

hipError_t hipStreamGetDevice(hipStream_t handle, hipDevice_t* device) {
  return Api([&] { Deref(device) = GetStream(handle).sequence.device; });
}

int hipGetStreamDeviceId(hipStream_t handle) {
  int device = -1;
  return hipStreamGetDevice(handle, &device) == hipSuccess ? device : -1;
}

#if HIP_VERSION >= 70100000
hipError_t hipStreamGetId(hipStream_t handle, unsigned long long* id) {
  return Api([&] { Deref(id) = GetStream(handle).sequence.id; });
}

// A stream's attributes tune caches and scheduling, and change no result.
hipError_t hipStreamSetAttribute(hipStream_t handle, hipStreamAttrID attribute,
                                 const hipStreamAttrValue* value) {
  return Api([&] {
    Stream& stream = GetStream(handle);
    Require(value != nullptr && attribute != hipLaunchAttributeCooperative);
    if (attribute != hipStreamAttributePriority) return;
    stream.priority = std::clamp(value->priority, kGreatestPriority, kLeastPriority);
  });
}
#endif

hipError_t hipLaunchHostFunc(hipStream_t handle, hipHostFn_t function, void* data) {
  return Api([&] { Submit(GetStream(handle), HostOperation({function, data})); });
}

hipError_t hipStreamAddCallback(hipStream_t handle, hipStreamCallback_t callback, void* data,
                                unsigned flags) {
  return Api([&] {
    Require(callback != nullptr && flags == 0);
    Stream& stream = GetStream(handle);
    Task task;
    task.runs_after_fault = true;
    task.run = [=, device = &GetDevice(stream.sequence.device)] {
      callback(handle, device->fault, data);
      return hipSuccess;
    };
    SubmitTask(stream, std::move(task));
  });
}

hipError_t hipStreamWaitValue32(hipStream_t stream, void* address, uint32_t value, unsigned flags,
                                uint32_t mask) {
  return WaitValue(stream, address, value, flags, mask);
}

hipError_t hipStreamWaitValue64(hipStream_t stream, void* address, uint64_t value, unsigned flags,
                                uint64_t mask) {
  return WaitValue(stream, address, value, flags, mask);
}

hipError_t hipStreamWriteValue32(hipStream_t stream, void* address, uint32_t value, unsigned /*flags*/) {
  return WriteValue(stream, address, value);
}

hipError_t hipStreamWriteValue64(hipStream_t stream, void* address, uint64_t value, unsigned /*flags*/) {
  return WriteValue(stream, address, value);
}
