// The memory that the runtime knows about.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_ALLOCATION_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_ALLOCATION_H_

#include <cstddef>
#include <cstdint>
#include <memory>

#include "toolchain/cpu/memory/arena.h"
#include "toolchain/cpu/memory/region.h"
#include "toolchain/cpu/runtime/api.h"

namespace rules_hip::cpu {

// The bytes in use in a pool, or in a device's graphs.
struct Usage {
  uint64_t current = 0;
  uint64_t high = 0;
};

// Known to FindAllocation for as long as it exists, which is until the user has freed it and no pending work
// or graph refers to it.
struct Allocation {
  explicit Allocation(std::shared_ptr<Region> region);
  ~Allocation();
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;

  // Whether it is the user's to free.
  bool IsOwned() const { return kind != Region::kRegistered && kind != Region::kVariable; }
  bool IsOnDevice() const { return !region->IsHostVisible(); }

  const std::shared_ptr<Region> region;
  const Region::Kind kind;
  char* const base;
  const size_t size;
  int device;
  unsigned flags = 0;
  std::shared_ptr<Usage> usage;
  std::shared_ptr<void> pages;  // Keeps mapped memory.
  std::weak_ptr<Allocation> self;
  // The user's reference: set from the allocating call to the freeing one.
  std::shared_ptr<Allocation> held;
};

// Takes fresh memory.
std::shared_ptr<Allocation> Allocate(Region::Kind kind, size_t size, int device);

// Makes the user's own memory known.
std::shared_ptr<Allocation> Register(void* base, size_t size);

// Makes device memory known that lies in `pages`, and keeps them.
std::shared_ptr<Allocation> AdoptMapped(void* base, size_t size, std::shared_ptr<void> pages);

// Takes over what mmap returned.
std::shared_ptr<void> OwnPages(void* start, size_t size);

// Hands an allocation to the user, and returns its address.
void* Hold(const std::shared_ptr<Allocation>& allocation);

// Takes back what Hold gave, or fails if that has been done. The memory lasts as long as the result.
std::shared_ptr<Allocation> Release(Allocation& allocation);

// The allocation that overlaps the range, or null.
Allocation* FindAllocation(const void* pointer, size_t size = 1);

// The allocation that `pointer` is the start of, for a call that frees it.
Allocation& AllocationToFree(const void* pointer);

// What Work calls a free: null, since a refused one spoils no result, unless --config=check is on.
const char* NameOfCheckedFree();

// As FindAllocation, but fails if the range runs past the allocation's end, or lies in freed memory.
Allocation* CheckRange(const void* pointer, size_t size);

// The size of the allocations that the user has freed, or a graph has yet to hand out, and that still exist.
size_t PendingFreeBytes();

void FreeAllocations(int device);

// What fresh memory holds.
unsigned char FreshByte();

size_t DeviceMemoryBytes();

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_ALLOCATION_H_
