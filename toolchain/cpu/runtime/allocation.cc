#include "toolchain/cpu/runtime/allocation.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <utility>
#include <vector>

#include "toolchain/cpu/engine/engine.h"
#include "toolchain/cpu/engine/settings.h"
#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/library.h"

namespace rules_hip::cpu {
namespace {

using ByAddress = std::map<uintptr_t, Allocation*>;

size_t unheld_bytes = 0;

uintptr_t Address(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

}  // namespace

Allocation::Allocation(Kind kind, void* base, size_t size)
    : kind(kind), base(static_cast<char*>(base)), size(size), device(CurrentDevice().id) {
  Global<ByAddress>()[Address(base)] = this;
  if (IsOwned()) unheld_bytes += size;
}

Allocation::~Allocation() {
  ByAddress& known = Global<ByAddress>();
  // A library that is loaded again may have put a new variable at this address.
  const auto entry = known.find(Address(base));
  if (entry != known.end() && entry->second == this) known.erase(entry);
  if (kind == kDevice) GetDevice(device).allocated_bytes -= size;
  if (!IsOwned()) return;
  unheld_bytes -= size;
  std::free(base);
}

std::shared_ptr<Allocation> Adopt(Allocation::Kind kind, void* base, size_t size) {
  auto allocation = std::make_shared<Allocation>(kind, base, size);
  allocation->self = allocation;
  return allocation;
}

std::shared_ptr<Allocation> Allocate(Allocation::Kind kind, size_t size, int device_id) {
  Device& device = GetDevice(device_id);
  RequireNoFault(device);
  const bool counts = kind == Allocation::kDevice;
  Require(size <= DeviceMemoryBytes() - (counts ? device.allocated_bytes : 0), hipErrorOutOfMemory);
  void* base = nullptr;
  Require(posix_memalign(&base, kAllocationAlignment, size) == 0, hipErrorOutOfMemory);
  FillFresh(base, size);
  if (counts) device.allocated_bytes += size;
  auto allocation = Adopt(kind, base, size);
  allocation->device = device_id;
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
  if (!allocation.held) Fail(hipErrorInvalidValue, "%p is freed twice", static_cast<void*>(allocation.base));
  if (allocation.usage) allocation.usage->current -= allocation.size;
  if (allocation.IsOwned()) unheld_bytes += allocation.size;
  return std::move(allocation.held);
}

Allocation* FindAllocation(const void* pointer, size_t size) {
  const ByAddress& known = Global<ByAddress>();
  auto entry = known.lower_bound(Address(pointer) + size);
  if (entry == known.begin()) return nullptr;
  --entry;
  return entry->first + entry->second->size > Address(pointer) ? entry->second : nullptr;
}

Allocation& AllocationToFree(const void* pointer) {
  Allocation* allocation = FindAllocation(pointer);
  if (allocation == nullptr || allocation->base != pointer || !allocation->IsOwned()) {
    Fail(hipErrorInvalidValue, "cannot free %p: it is freed already, or is not what an allocation returned",
         pointer);
  }
  return *allocation;
}

Allocation* CheckRange(const void* pointer, size_t size) {
  Allocation* allocation = FindAllocation(pointer);
  if (allocation == nullptr) return nullptr;
  const size_t offset = Address(pointer) - Address(allocation->base);
  if (size > allocation->size - offset) {
    Fail(hipErrorInvalidValue, "%zu bytes at offset %zu do not fit in an allocation of %zu bytes", size,
         offset, allocation->size);
  }
  return allocation;
}

hipError_t CheckLibraryRange(const void* pointer, size_t size) {
  return Api([&] { CheckRange(pointer, size); });
}

size_t PendingFreeBytes() { return unheld_bytes; }

void FreeAllocations(int device) {
  std::vector<std::shared_ptr<Allocation>> released;
  for (const auto& [address, allocation] : Global<ByAddress>()) {
    if (allocation->device == device && allocation->held) released.push_back(Release(*allocation));
  }
}

void FillFresh(void* pointer, size_t size) {
  std::memset(pointer, Settings::Get().poisons_fresh_memory ? kPoisonByte : 0, size);
}

// Half of the host's, because poisoning commits every page and some programs take all that is free.
size_t DeviceMemoryBytes() {
  static const size_t bytes = static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 2;
  return bytes;
}

}  // namespace rules_hip::cpu
