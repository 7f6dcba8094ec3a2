// The calls that act on all of a device's work: waiting for it, and resetting.
#include <utility>

#include "toolchain/cpu/runtime/allocation.h"
#include "toolchain/cpu/runtime/capture.h"
#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/variables.h"

using namespace rules_hip::cpu;

namespace {

void Reset(Device& device) {
  WaitForDevice(device.id);
  for (Stream* stream : CreatedStreams(device.id)) {
    LeaveCapture(*stream);
    DestroyStream(*stream);
  }
  FreeAllocations(device.id);
  ResetVariables(device.id);
  const Device used = std::exchange(device, Device{});
  device.id = used.id;
  device.allocated_bytes = used.allocated_bytes;  // Graphs keep their memory.
}

}  // namespace

hipError_t hipDeviceSynchronize() {
  return Api([] {
    ForbidDuringCapture();
    WaitForDevice(CurrentDevice().id);
    RequireNoFault(CurrentDevice());
  });
}

hipError_t hipDeviceReset() {
  return Api([] { Reset(CurrentDevice()); });
}

hipError_t hipDevicePrimaryCtxReset(hipDevice_t id) {
  return Api([&] { Reset(GetDevice(id)); });
}
