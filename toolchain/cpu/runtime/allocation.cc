#include "toolchain/cpu/runtime/allocation.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "toolchain/cpu/engine/settings.h"
#include "toolchain/cpu/engine/signals.h"
#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/library.h"
#include "toolchain/cpu/runtime/target.h"

namespace rules_hip::cpu {
namespace {

using Allocations = std::set<Allocation*>;

size_t unheld_bytes = 0;

std::shared_ptr<Allocation> NewAllocation(std::shared_ptr<Region> region) {
  region->allocated_at = Stack::Here();
  auto allocation = std::make_shared<Allocation>(std::move(region));
  allocation->self = allocation;
  return allocation;
}

// What is known of a pointer that is not in live memory, on a new line.
std::string WhatBecameOf(const void* pointer) {
  const auto region = EmulatedTarget().checks ? NearestRegion(pointer) : nullptr;
  return region ? "\n  " + Describe(pointer, *region) : "";
}

[[noreturn]] void FailToFree(const void* pointer) {
  const std::string what =
      Format("cannot free %p: it is freed already, or is not what an allocation returned.", pointer);
  const auto region = FindRegion(pointer);
  if (region && region->base == pointer && !region->freed_at.frames().empty())
    FailChecked(Fault::kBadFree, what + WhatBecameOf(pointer));
  Fail(hipErrorInvalidValue, "%s", (what + WhatBecameOf(pointer)).c_str());
}

}  // namespace

Allocation::Allocation(std::shared_ptr<Region> memory)
    : region(std::move(memory)),
      kind(region->kind),
      base(region->base),
      size(region->size),
      device(CurrentDevice().id) {
  region->allocation = this;
  Global<Allocations>().insert(this);
  if (IsOwned()) unheld_bytes += size;
}

Allocation::~Allocation() {
  Global<Allocations>().erase(this);
  if (kind == Region::kDevice) GetDevice(device).allocated_bytes -= size;
  if (IsOwned()) unheld_bytes -= size;
  region->allocation = nullptr;
  FreeRegion(region);
}

std::shared_ptr<Allocation> Register(void* base, size_t size) {
  return NewAllocation(AdoptRegion(Region::kRegistered, base, size));
}

std::shared_ptr<Allocation> AdoptMapped(void* base, size_t size, std::shared_ptr<void> pages) {
  auto allocation = NewAllocation(AdoptRegion(Region::kMapped, base, size));
  allocation->pages = std::move(pages);
  CatchCrashes();
  return allocation;
}

std::shared_ptr<void> OwnPages(void* start, size_t size) {
  return {start, [size](void* pages) { munmap(pages, size); }};
}

std::shared_ptr<Allocation> Allocate(Region::Kind kind, size_t size, int device_id) {
  Device& device = GetDevice(device_id);
  RequireNoFault(device);
  const bool counts = kind == Region::kDevice;
  Require(size <= DeviceMemoryBytes() - (counts ? device.allocated_bytes : 0), hipErrorOutOfMemory);
  auto allocation = NewAllocation(NewRegion(kind, size, FreshByte()));
  allocation->device = device_id;
  if (allocation->IsOnDevice()) allocation->region->device = device_id;
  if (counts) device.allocated_bytes += size;
  CatchCrashes();
  HideDeviceMemory();
  return allocation;
}

void* Hold(const std::shared_ptr<Allocation>& allocation) {
  if (allocation->held) return allocation->base;
  if (allocation->IsOwned()) unheld_bytes -= allocation->size;
  if (Usage* usage = allocation->usage.get()) {
    usage->current += allocation->size;
    usage->high = std::max(usage->high, usage->current);
  }
  allocation->held = allocation;
  return allocation->base;
}

std::shared_ptr<Allocation> Release(Allocation& allocation) {
  if (!allocation.held) FailToFree(allocation.base);
  if (EmulatedTarget().checks) allocation.region->freed_at = Stack::Here();
  if (allocation.usage) allocation.usage->current -= allocation.size;
  if (allocation.IsOwned()) unheld_bytes += allocation.size;
  return std::move(allocation.held);
}

Allocation* FindAllocation(const void* pointer, size_t size) {
  const auto region = FindRegion(pointer, size);
  return region ? region->allocation : nullptr;
}

Allocation& AllocationToFree(const void* pointer) {
  Allocation* allocation = FindAllocation(pointer);
  if (allocation == nullptr || allocation->base != pointer || !allocation->IsOwned()) FailToFree(pointer);
  return *allocation;
}

const char* NameOfCheckedFree() { return EmulatedTarget().checks ? "free" : nullptr; }

Allocation* CheckRange(const void* pointer, size_t size) {
  Allocation* allocation = FindAllocation(pointer);
  if (allocation == nullptr) {
    if (!InArena(pointer)) return nullptr;
    const std::string what = Format("%p is not in live memory.", pointer) + WhatBecameOf(pointer);
    if (const auto region = FindRegion(pointer); region && region->freed)
      FailChecked(Fault::kUseAfterFree, what);
    Fail(hipErrorInvalidValue, "%s", what.c_str());
  }
  const size_t offset = static_cast<const char*>(pointer) - allocation->base;
  if (size > allocation->size - offset) {
    Fail(hipErrorInvalidValue, "%zu bytes at offset %zu do not fit in an allocation of %zu bytes.%s", size,
         offset, allocation->size, WhatBecameOf(pointer).c_str());
  }
  return allocation;
}

hipError_t CheckLibraryRange(const void* pointer, size_t size) {
  return Api([&] { CheckRange(pointer, size); });
}

bool MayUsePadding(const void* pointer, size_t size) {
  const auto region = FindRegion(pointer);
  if (!region || region->freed || !InArena(pointer) || EmulatedTarget().checks) return false;
  return size <=
         RoundUp(region->size, kAllocationAlignment) - (static_cast<const char*>(pointer) - region->base);
}

size_t PendingFreeBytes() { return unheld_bytes; }

void FreeAllocations(int device) {
  std::vector<std::shared_ptr<Allocation>> released;
  for (Allocation* allocation : Global<Allocations>()) {
    if (allocation->device == device && allocation->held) released.push_back(Release(*allocation));
  }
}

unsigned char FreshByte() { return Settings::Get().poisons_fresh_memory ? kPoisonByte : 0; }

// Half of the host's, because poisoning commits every page and some programs take all that is free.
size_t DeviceMemoryBytes() {
  static const size_t bytes = static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 2;
  return bytes;
}

}  // namespace rules_hip::cpu
