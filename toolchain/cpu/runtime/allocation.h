// The memory that the runtime knows about.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_ALLOCATION_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_ALLOCATION_H_

#include <cstddef>
#include <cstdint>
#include <memory>

#include "toolchain/cpu/runtime/api.h"

namespace rules_hip::cpu {

// What hipMalloc guarantees, and the multiple that pitches are rounded up to.
inline constexpr size_t kAllocationAlignment = 256;

// The bytes in use in a pool, or in a device's graphs.
struct Usage {
  uint64_t current = 0;
  uint64_t high = 0;
};

// Known to FindAllocation for as long as it exists, which is until the user has freed it and no pending work
// or graph refers to it.
struct Allocation {
  enum Kind {
    kDevice,
    kManaged,
    kPinned,
    kRegistered,  // The user's own host memory.
    kVariable,    // A __device__ or __constant__ variable.
  };

  Allocation(Kind kind, void* base, size_t size);
  ~Allocation();
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;

  bool IsOwned() const { return kind != kRegistered && kind != kVariable; }
  bool IsOnDevice() const { return kind == kDevice || kind == kVariable; }

  Kind kind;
  char* base;
  size_t size;
  int device;
  unsigned flags = 0;
  std::shared_ptr<Usage> usage;
  std::weak_ptr<Allocation> self;
  // The user's reference: set from the allocating call to the freeing one.
  std::shared_ptr<Allocation> held;
};

// Takes poisoned memory from the host's allocator, at its exact size so that AddressSanitizer guards its end.
std::shared_ptr<Allocation> Allocate(Allocation::Kind kind, size_t size, int device);

// Makes memory that the runtime does not own known to it.
std::shared_ptr<Allocation> Adopt(Allocation::Kind kind, void* base, size_t size);

// Hands an allocation to the user, and returns its address.
void* Hold(const std::shared_ptr<Allocation>& allocation);

// Takes back what Hold gave, or fails if that has been done. The memory lasts as long as the result.
std::shared_ptr<Allocation> Release(Allocation& allocation);

// The allocation that overlaps the range, or null.
Allocation* FindAllocation(const void* pointer, size_t size = 1);

// The allocation that `pointer` is the start of, for a call that frees it.
Allocation& AllocationToFree(const void* pointer);

// As FindAllocation, but fails if the range runs past the allocation's end.
Allocation* CheckRange(const void* pointer, size_t size);

// The size of the allocations that the user has freed, or a graph has yet to hand out, and that still exist.
size_t PendingFreeBytes();

void FreeAllocations(int device);

void FillFresh(void* pointer, size_t size);

size_t DeviceMemoryBytes();

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_ALLOCATION_H_
