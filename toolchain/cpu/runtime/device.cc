#include "toolchain/cpu/runtime/device.h"

#include <iterator>

#include "toolchain/cpu/runtime/queue.h"

namespace rules_hip::cpu {
namespace {

struct Devices {
  Devices() {
    for (int id = 0; id < kMaxDevices; ++id) all[id].id = id;
  }

  Device all[kMaxDevices];
  int count = Settings::Get().devices;
};

thread_local int current_device = 0;

size_t& Limit(hipLimit_t limit) {
  auto& limits = CurrentDevice().limits;
  Require(static_cast<size_t>(limit) < std::size(limits) && limit != hipLimitPrintfFifoSize,
          hipErrorUnsupportedLimit);
  return limits[limit];
}

void SetFlags(Device& device, unsigned flags) {
  Require((flags & ~(hipDeviceScheduleMask | hipDeviceMapHost | hipDeviceLmemResizeToMax)) == 0);
  device.flags = flags & hipDeviceScheduleMask;
}

// A kernel's fault outlives the call that first reports it; any other error is reported once.
hipError_t FaultOrLastError(bool clear) {
  const std::lock_guard lock(RuntimeMutex());
  const hipError_t error = LastError(clear);
  const Device& device = CurrentDevice();
  return device.fault != hipSuccess ? device.fault : error;
}

uint64_t PeerBit(int peer) {
  Require(GetDevice(peer).id != current_device, hipErrorInvalidDevice);
  return uint64_t{1} << peer;
}

}  // namespace

int DeviceCount() { return Global<Devices>().count; }

Device& GetDevice(int id) {
  Require(id >= 0 && id < DeviceCount(), hipErrorInvalidDevice);
  return Global<Devices>().all[id];
}

Device& CurrentDevice() { return GetDevice(current_device); }

uint64_t PeersOf(int id) {
  const std::lock_guard lock(RuntimeMutex());
  return GetDevice(id).enabled_peers;
}

void RequireNoFault(Device& device) {
  if (device.fault != hipSuccess) FailForFault(device.fault);
}

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

hipError_t hipGetLastError() { return FaultOrLastError(/*clear=*/true); }

hipError_t hipPeekAtLastError() { return FaultOrLastError(/*clear=*/false); }

hipError_t hipInit(unsigned flags) {
  return Api([&] { Require(flags == 0); });
}

hipError_t hipRuntimeGetVersion(int* version) {
  return Api([&] { Deref(version) = HIP_VERSION; });
}

hipError_t hipDriverGetVersion(int* version) { return hipRuntimeGetVersion(version); }

hipError_t hipGetDeviceCount(int* count) {
  return Api([&] { Deref(count) = DeviceCount(); });
}

hipError_t hipGetDevice(int* id) {
  return Api([&] { Deref(id) = current_device; });
}

hipError_t hipSetDevice(int id) {
  return Api([&] { current_device = GetDevice(id).id; });
}

hipError_t hipDeviceGet(hipDevice_t* device, int ordinal) {
  return Api([&] { Deref(device) = GetDevice(ordinal).id; });
}

// All devices are alike, so the first is as good a match as any.
hipError_t hipChooseDevice(int* id, const hipDeviceProp_t* wanted) {
  return Api([&] {
    Require(wanted != nullptr);
    Deref(id) = 0;
  });
}

hipError_t hipSetDeviceFlags(unsigned flags) {
  return Api([&] { SetFlags(CurrentDevice(), flags); });
}

hipError_t hipDevicePrimaryCtxSetFlags(hipDevice_t id, unsigned flags) {
  return Api([&] { SetFlags(GetDevice(id), flags); });
}

hipError_t hipGetDeviceFlags(unsigned* flags) {
  return Api([&] { Deref(flags) = CurrentDevice().flags; });
}

hipError_t hipDeviceGetLimit(size_t* value, hipLimit_t limit) {
  return Api([&] { Deref(value) = Limit(limit); });
}

hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value) {
  return Api([&] { Limit(limit) = value; });
}

hipError_t hipDeviceGetCacheConfig(hipFuncCache_t* config) {
  return Api([&] { Deref(config) = CurrentDevice().cache_config; });
}

hipError_t hipDeviceSetCacheConfig(hipFuncCache_t config) {
  return Api([&] { CurrentDevice().cache_config = config; });
}

hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig* config) {
  return Api([&] { Deref(config) = hipSharedMemBankSizeFourByte; });
}

// AMD GPUs have one bank size, and HIP takes any other as a hint.
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig config) {
  return Api([&] { Require(config <= hipSharedMemBankSizeEightByte); });
}

hipError_t hipDeviceCanAccessPeer(int* can_access, int id, int peer) {
  return Api([&] { Deref(can_access) = GetDevice(id).id != GetDevice(peer).id; });
}

hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags) {
  return Api([&] {
    Require(flags == 0);
    uint64_t& enabled = CurrentDevice().enabled_peers;
    Require((enabled & PeerBit(peer)) == 0, hipErrorPeerAccessAlreadyEnabled);
    enabled |= PeerBit(peer);
  });
}

hipError_t hipDeviceDisablePeerAccess(int peer) {
  return Api([&] {
    WaitForDevice(CurrentDevice().id);
    uint64_t& enabled = CurrentDevice().enabled_peers;
    Require((enabled & PeerBit(peer)) != 0, hipErrorPeerAccessNotEnabled);
    enabled &= ~PeerBit(peer);
  });
}

hipError_t hipDeviceGetP2PAttribute(int* value, hipDeviceP2PAttr attribute, int source, int destination) {
  return Api([&] {
    Require(GetDevice(source).id != GetDevice(destination).id, hipErrorInvalidDevice);
    Deref(value) =
        attribute == hipDevP2PAttrAccessSupported || attribute == hipDevP2PAttrNativeAtomicSupported;
  });
}

// These mark a region for a profiler; with none attached they do nothing on a GPU either.
hipError_t hipProfilerStart() { return Record(hipSuccess); }

hipError_t hipProfilerStop() { return Record(hipSuccess); }
