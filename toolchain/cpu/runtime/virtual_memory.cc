// Addresses that a program reserves, and the memory that it maps there. The host's own mappings serve for
// both.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "toolchain/cpu/runtime/allocation.h"
#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/handles.h"
#include "toolchain/cpu/runtime/queue.h"

using namespace rules_hip::cpu;

// Its pages last until it is released and no longer mapped.
struct ihipMemGenericAllocationHandle {
  ~ihipMemGenericAllocationHandle() { close(file); }

  int file;
  size_t size;
  hipMemAllocationProp properties;
};

namespace {

using Memory = ihipMemGenericAllocationHandle;
using Memories = Handles<Memory, hipErrorInvalidValue>;

// NVIDIA's, which is a multiple of ROCm's.
constexpr size_t kGranularity = 2 << 20;

struct Mapping {
  size_t size;
  std::map<int, hipMemAccessFlags> access;  // By device.
};

struct Space {
  std::map<char*, std::shared_ptr<Allocation>> reservations;
  std::map<char*, Mapping> mappings;
};

void RequireWhole(size_t size) {
  if (size == 0 || size % kGranularity != 0)
    Fail(hipErrorInvalidValue, "%zu bytes are no multiple of the granularity, %zu", size, kGranularity);
}

void* MapNothing(void* address, size_t size) {
  return mmap(address, size, PROT_NONE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (address != nullptr ? MAP_FIXED : 0), -1, 0);
}

bool HasMappings(char* start, size_t size) {
  const auto& mappings = Global<Space>().mappings;
  auto last = mappings.lower_bound(start + size);
  return last != mappings.begin() && (--last, last->first + last->second.size > start);
}

// The mappings that make up a range, with no gap and nothing over.
auto MappingsOf(void* address, size_t size) {
  auto& mappings = Global<Space>().mappings;
  char* const end = static_cast<char*>(address) + size;
  const auto first = mappings.find(static_cast<char*>(address));
  auto next = first;
  for (char* reached = static_cast<char*>(address); reached != end; reached += next++->second.size) {
    if (next == mappings.end() || next->first != reached || reached > end) {
      Fail(hipErrorInvalidValue, "the %zu bytes at %p are not made up of whole mappings", size, address);
    }
  }
  return std::pair(first, next);
}

Memory* Add(int file, size_t size, const hipMemAllocationProp& properties) {
  return Global<Memories>().Add(std::shared_ptr<Memory>(new Memory{file, size, properties}));
}

}  // namespace

hipError_t hipMemGetAllocationGranularity(size_t* granularity, const hipMemAllocationProp* properties,
                                          hipMemAllocationGranularity_flags) {
  return Api([&] {
    GetDevice(Deref(properties).location.id);
    Deref(granularity) = kGranularity;
  });
}

// The address that the caller wishes for is only a hint.
hipError_t hipMemAddressReserve(void** pointer, size_t size, size_t alignment, void*,
                                unsigned long long flags) {
  return Api([&] {
    Require(pointer != nullptr && flags == 0 && (alignment & (alignment - 1)) == 0);
    RequireWhole(size);
    alignment = std::max(alignment, kGranularity);
    size_t room = size + alignment;
    void* start = room > size ? MapNothing(nullptr, room) : MAP_FAILED;
    Require(start != MAP_FAILED, hipErrorOutOfMemory);
    const auto pages = OwnPages(start, room);
    *pointer = std::align(alignment, size, start, room);
    const auto reservation = AdoptMapped(start, size, pages);
    reservation->region->opened_to = std::make_shared<std::atomic<uint64_t>>(0);
    Global<Space>().reservations[static_cast<char*>(start)] = reservation;
  });
}

hipError_t hipMemAddressFree(void* pointer, size_t size) {
  return Api([&] {
    auto& reservations = Global<Space>().reservations;
    const auto found = reservations.find(static_cast<char*>(pointer));
    Require(found != reservations.end() && found->second->size == size && !HasMappings(found->first, size));
    reservations.erase(found);
  });
}

hipError_t hipMemCreate(hipMemGenericAllocationHandle_t* handle, size_t size,
                        const hipMemAllocationProp* properties, unsigned long long flags) {
  return Api([&] {
    Require(handle != nullptr && flags == 0 && Deref(properties).type == hipMemAllocationTypePinned);
    Require(properties->location.type == hipMemLocationTypeDevice);
    RequireWhole(size);
    Require(size <= DeviceMemoryBytes() - GetDevice(properties->location.id).allocated_bytes,
            hipErrorOutOfMemory);
    const int file = memfd_create("rules_hip device memory", MFD_CLOEXEC);
    void* pages =
        ftruncate(file, size) == 0 ? mmap(nullptr, size, PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
    if (pages == MAP_FAILED) close(file), Fail(hipErrorOutOfMemory);
    munmap(std::memset(pages, FreshByte(), size), size);
    *handle = Add(file, size, *properties);
  });
}

hipError_t hipMemRelease(hipMemGenericAllocationHandle_t handle) {
  return Api([&] { Global<Memories>().Remove(handle); });
}

hipError_t hipMemGetAllocationPropertiesFromHandle(hipMemAllocationProp* properties,
                                                   hipMemGenericAllocationHandle_t handle) {
  return Api([&] { Deref(properties) = Global<Memories>().Get(handle)->properties; });
}

hipError_t hipMemMap(void* pointer, size_t size, size_t offset, hipMemGenericAllocationHandle_t handle,
                     unsigned long long flags) {
  return Api([&] {
    const Memory& memory = *Global<Memories>().Get(handle);
    RequireWhole(size);
    Allocation* reservation = CheckRange(pointer, size);
    char* start = static_cast<char*>(pointer);
    Require(reservation != nullptr && Global<Space>().reservations.count(reservation->base) != 0 &&
            !HasMappings(start, size));
    Require(flags == 0 && offset == 0 && size <= memory.size &&
            (start - reservation->base) % kGranularity == 0);
    Require(mmap(start, size, PROT_NONE, MAP_SHARED | MAP_FIXED, memory.file, 0) != MAP_FAILED,
            hipErrorOutOfMemory);
    Global<Space>().mappings[start] = {size, {}};
    reservation->device = memory.properties.location.id;
  });
}

hipError_t hipMemUnmap(void* pointer, size_t size) {
  return Api([&] {
    for (int device = 0; device < DeviceCount(); ++device) WaitForDevice(device);
    const auto [first, end] = MappingsOf(pointer, size);
    Global<Space>().mappings.erase(first, end);
    MapNothing(pointer, size);
  });
}

// The devices share their mappings, so each gets the most access that any has.
hipError_t hipMemSetAccess(void* pointer, size_t size, const hipMemAccessDesc* wishes, size_t count) {
  return Api([&] {
    Require(wishes != nullptr && count > 0);
    for (auto [mapping, end] = MappingsOf(pointer, size); mapping != end; ++mapping) {
      auto& access = mapping->second.access;
      for (size_t i = 0; i < count; ++i) access[GetDevice(wishes[i].location.id).id] = wishes[i].flags;
      int protection = PROT_NONE;
      for (const auto& [device, flags] : access) {
        if (flags == hipMemAccessFlagsProtNone) continue;
        protection |= flags == hipMemAccessFlagsProtRead ? PROT_READ : PROT_READ | PROT_WRITE;
        *FindRegion(pointer)->opened_to |= uint64_t{1} << device;
      }
      Require(mprotect(mapping->first, mapping->second.size, protection) == 0, hipErrorOutOfMemory);
    }
  });
}

hipError_t hipMemGetAccess(unsigned long long* flags, const hipMemLocation* location, void* pointer) {
  return Api([&] {
    char* address = static_cast<char*>(pointer);
    Require(HasMappings(address, 1));
    Deref(flags) =
        std::prev(Global<Space>().mappings.upper_bound(address))->second.access[Deref(location).id];
  });
}

hipError_t hipMemExportToShareableHandle(void* out, hipMemGenericAllocationHandle_t handle,
                                         hipMemAllocationHandleType type, unsigned long long flags) {
  return Api([&] {
    const Memory& memory = *Global<Memories>().Get(handle);
    Require(flags == 0 && type == hipMemHandleTypePosixFileDescriptor &&
            (memory.properties.requestedHandleType & type) != 0);
    Deref(static_cast<int*>(out)) = dup(memory.file);
  });
}

hipError_t hipMemImportFromShareableHandle(hipMemGenericAllocationHandle_t* handle, void* shared,
                                           hipMemAllocationHandleType type) {
  return Api([&] {
    const int file = reinterpret_cast<intptr_t>(shared);
    struct stat status;
    Require(handle != nullptr && type == hipMemHandleTypePosixFileDescriptor && fstat(file, &status) == 0);
    hipMemAllocationProp properties{};
    properties.type = hipMemAllocationTypePinned;
    properties.requestedHandleType = type;
    properties.location = {hipMemLocationTypeDevice, CurrentDevice().id};
    *handle = Add(fcntl(file, F_DUPFD_CLOEXEC, 0), status.st_size, properties);
  });
}
