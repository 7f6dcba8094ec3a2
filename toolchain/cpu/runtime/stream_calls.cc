// HIP's functions on streams.
#include <algorithm>
#include <utility>

#include "toolchain/cpu/check/history.h"
#include "toolchain/cpu/runtime/capture.h"
#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/library.h"
#include "toolchain/cpu/runtime/submit.h"
#include "toolchain/cpu/runtime/work.h"

using namespace rules_hip::cpu;

namespace {

constexpr int kLeastPriority = 1;
constexpr int kGreatestPriority = -1;

template <typename Word>
hipError_t WaitValue(hipStream_t stream, void* address, Word value, unsigned flags, Word mask) {
  return Api([&] {
    Require(address != nullptr && flags <= hipStreamWaitValueNor);
    Task task;
    task.step = std::make_shared<Step>();
    task.step->is_gate = true;
    // Whatever wrote the value may have followed any work.
    task.run = [](const Task&) {
      ForgetSteps();
      return hipSuccess;
    };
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

hipError_t hipStreamCreateWithPriority(hipStream_t* handle, unsigned flags, int priority) {
  return Api([&] {
    Require(handle != nullptr && (flags == hipStreamDefault || flags == hipStreamNonBlocking));
    *handle = &CreateStream(flags == hipStreamDefault ? Sequence::kBlocking : Sequence::kNonBlocking);
    (*handle)->priority = std::clamp(priority, kGreatestPriority, kLeastPriority);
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
    DestroyStream(*handle);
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
    if (!busy) WaitForSequence(stream.sequence);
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
    task.step = std::make_shared<Step>();
    task.step->is_gate = true;
    task.run = [=, device = &GetDevice(stream.sequence.device)](const Task& self) {
      BeginCallback(*self.step);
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
