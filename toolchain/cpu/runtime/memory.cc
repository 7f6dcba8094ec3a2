// Allocating and freeing device, managed, pinned and pitched memory, and asking about pointers.
#include "toolchain/cpu/runtime/allocation.h"
#include "toolchain/cpu/runtime/capture.h"
#include "toolchain/cpu/runtime/device.h"

using namespace rules_hip::cpu;

namespace {

void Malloc(void** pointer, Region::Kind kind, size_t size, unsigned flags = 0) {
  Deref(pointer) = nullptr;
  ForbidDuringCapture();
  if (size == 0) return;
  const auto allocation = Allocate(kind, size, CurrentDevice().id);
  allocation->flags = flags;
  *pointer = Hold(allocation);
}

size_t MallocPitched(void** pointer, size_t width, size_t height, size_t depth) {
  const size_t pitch = RoundUp(width, kAllocationAlignment);
  size_t size = 0;
  Require(pitch >= width && !__builtin_mul_overflow(pitch, height, &size) &&
              !__builtin_mul_overflow(size, depth, &size),
          hipErrorOutOfMemory);
  Malloc(pointer, Region::kDevice, size);
  return pitch;
}

// Work that is pending may still use the memory.
void ReleaseWhenIdle(Allocation& allocation) {
  const auto kept = Release(allocation);
  WaitForDevice(kept->device);
  RequireNoFault(GetDevice(kept->device));
}

Allocation& Known(const void* pointer, hipError_t otherwise = hipErrorInvalidValue) {
  Allocation* allocation = FindAllocation(pointer);
  Require(allocation != nullptr, otherwise);
  return *allocation;
}

hipPointerAttribute_t Describe(const void* pointer) {
  hipPointerAttribute_t attributes{};
  const Allocation* allocation = FindAllocation(pointer);
  if (allocation == nullptr) {
    attributes.type = hipMemoryTypeUnregistered;
    attributes.device = hipInvalidDeviceId;
    return attributes;
  }
  attributes.isManaged = allocation->kind == Region::kManaged;
  attributes.type = attributes.isManaged       ? hipMemoryTypeManaged
                    : allocation->IsOnDevice() ? hipMemoryTypeDevice
                                               : hipMemoryTypeHost;
  attributes.device = allocation->device;
  attributes.devicePointer = const_cast<void*>(pointer);
  attributes.hostPointer = allocation->IsOnDevice() ? nullptr : attributes.devicePointer;
  attributes.allocationFlags = allocation->flags;
  return attributes;
}

template <typename T>
void Store(void* out, T value) {
  Deref(static_cast<T*>(out)) = value;
}

// There is one memory, so advice on where pages should live is checked and has nothing to act on.
void CheckHint(const void* pointer, size_t size, int device) {
  Require(pointer != nullptr && size > 0);
  CheckRange(pointer, size);
  if (device != hipCpuDeviceId) GetDevice(device);
}

}  // namespace

hipError_t hipMalloc(void** pointer, size_t size) {
  return Api([&] { Malloc(pointer, Region::kDevice, size); });
}

hipError_t hipExtMallocWithFlags(void** pointer, size_t size, unsigned flags) {
  return Api([&] { Malloc(pointer, Region::kDevice, size, flags); });
}

hipError_t hipMallocManaged(void** pointer, size_t size, unsigned flags) {
  return Api([&] {
    Require(flags == hipMemAttachGlobal || flags == hipMemAttachHost);
    Malloc(pointer, Region::kManaged, size, flags);
  });
}

hipError_t hipHostMalloc(void** pointer, size_t size, unsigned flags) {
  return Api([&] { Malloc(pointer, Region::kPinned, size, flags); });
}

hipError_t hipHostAlloc(void** pointer, size_t size, unsigned flags) {
  return hipHostMalloc(pointer, size, flags);
}

hipError_t hipMallocHost(void** pointer, size_t size) { return hipHostMalloc(pointer, size, 0); }

hipError_t hipMemAllocHost(void** pointer, size_t size) { return hipHostMalloc(pointer, size, 0); }

hipError_t hipMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return Api([&] {
    Require(pitch != nullptr);
    *pitch = MallocPitched(pointer, width, height, 1);
  });
}

hipError_t hipMemAllocPitch(hipDeviceptr_t* pointer, size_t* pitch, size_t width, size_t height,
                            unsigned /*element_size*/) {
  return hipMallocPitch(pointer, pitch, width, height);
}

hipError_t hipMalloc3D(hipPitchedPtr* pitched, hipExtent extent) {
  return Api([&] {
    Deref(pitched) = {nullptr, 0, extent.width, extent.height};
    pitched->pitch = MallocPitched(&pitched->ptr, extent.width, extent.height, extent.depth);
  });
}

hipError_t hipFree(void* pointer) {
  return Work(NameOfCheckedFree(), [&] {
    if (pointer == nullptr) return;
    ForbidDuringCapture();
    ReleaseWhenIdle(AllocationToFree(pointer));
  });
}

hipError_t hipHostFree(void* pointer) { return hipFree(pointer); }

hipError_t hipFreeHost(void* pointer) { return hipFree(pointer); }

hipError_t hipHostRegister(void* pointer, size_t size, unsigned flags) {
  return Api([&] {
    Require(pointer != nullptr && size > 0);
    Require(FindAllocation(pointer, size) == nullptr, hipErrorHostMemoryAlreadyRegistered);
    const auto allocation = Register(pointer, size);
    allocation->flags = flags;
    Hold(allocation);
  });
}

hipError_t hipHostUnregister(void* pointer) {
  return Api([&] {
    Allocation& allocation = Known(pointer, hipErrorHostMemoryNotRegistered);
    Require(allocation.kind == Region::kRegistered, hipErrorHostMemoryNotRegistered);
    ReleaseWhenIdle(allocation);
  });
}

hipError_t hipHostGetDevicePointer(void** on_device, void* on_host, unsigned flags) {
  return Api([&] {
    Require(flags == 0 && !Known(on_host).IsOnDevice());
    Deref(on_device) = on_host;
  });
}

hipError_t hipHostGetFlags(unsigned* flags, void* pointer) {
  return Api([&] {
    Require(!Known(pointer).IsOnDevice());
    Deref(flags) = Known(pointer).flags;
  });
}

hipError_t hipMemGetInfo(size_t* free, size_t* total) {
  return Api([&] {
    SetIfWanted(free, DeviceMemoryBytes() - CurrentDevice().allocated_bytes);
    SetIfWanted(total, DeviceMemoryBytes());
  });
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t* base, size_t* size, hipDeviceptr_t pointer) {
  return Api([&] {
    const Allocation& allocation = Known(pointer, hipErrorNotFound);
    SetIfWanted(base, allocation.base);
    SetIfWanted(size, allocation.size);
  });
}

hipError_t hipMemPtrGetInfo(void* pointer, size_t* size) {
  return Api([&] { Deref(size) = Known(pointer).size; });
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* pointer) {
  return Api([&] { Deref(attributes) = Describe(pointer); });
}

hipError_t hipPointerGetAttribute(void* out, hipPointer_attribute attribute, hipDeviceptr_t pointer) {
  return Api([&] {
    const Allocation& allocation = Known(pointer);
    const hipPointerAttribute_t all = Describe(pointer);
    switch (attribute) {
      case HIP_POINTER_ATTRIBUTE_CONTEXT:
        return Store(out, &GetDevice(all.device));
      case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE:
        return Store(out, all.type);
      case HIP_POINTER_ATTRIBUTE_DEVICE_POINTER:
        return Store(out, all.devicePointer);
      case HIP_POINTER_ATTRIBUTE_HOST_POINTER:
        Require(all.hostPointer != nullptr);
        return Store(out, all.hostPointer);
      case HIP_POINTER_ATTRIBUTE_IS_MANAGED:
        return Store(out, all.isManaged);
      case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        return Store(out, all.device);
      case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        return Store<void*>(out, allocation.base);
      case HIP_POINTER_ATTRIBUTE_RANGE_SIZE:
        return Store(out, allocation.size);
      default:
        FailUnimplemented(Format("hipPointerGetAttribute for attribute %d", attribute));
    }
  });
}

hipError_t hipMemAdvise(const void* pointer, size_t size, hipMemoryAdvise advice, int device) {
  const bool ignores_device = advice == hipMemAdviseSetReadMostly || advice == hipMemAdviseUnsetReadMostly ||
                              advice == hipMemAdviseUnsetPreferredLocation;
  return Api([&] { CheckHint(pointer, size, ignores_device ? hipCpuDeviceId : device); });
}

hipError_t hipMemPrefetchAsync(const void* pointer, size_t size, int device, hipStream_t stream) {
  return Api([&] {
    CheckHint(pointer, size, device);
    GetStream(stream);
  });
}

hipError_t hipStreamAttachMemAsync(hipStream_t stream, void* pointer, size_t size, unsigned flags) {
  return Api([&] {
    Require(flags == hipMemAttachGlobal || flags == hipMemAttachHost || flags == hipMemAttachSingle);
    CheckHint(pointer, size == 0 ? 1 : size, GetStream(stream).sequence.device);
  });
}

#if HIP_VERSION >= 70100000
static int DeviceAt(hipMemLocation location) {
  return location.type == hipMemLocationTypeDevice ? location.id : hipCpuDeviceId;
}

hipError_t hipMemAdvise_v2(const void* pointer, size_t size, hipMemoryAdvise advice,
                           hipMemLocation location) {
  return hipMemAdvise(pointer, size, advice, DeviceAt(location));
}

hipError_t hipMemPrefetchAsync_v2(const void* pointer, size_t size, hipMemLocation location,
                                  unsigned /*flags*/, hipStream_t stream) {
  return hipMemPrefetchAsync(pointer, size, DeviceAt(location), stream);
}
#endif
