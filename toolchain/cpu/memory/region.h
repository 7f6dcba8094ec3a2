// The memory that kernels may use, besides their own variables. Any thread may call these.
#ifndef RULES_HIP_TOOLCHAIN_CPU_MEMORY_REGION_H_
#define RULES_HIP_TOOLCHAIN_CPU_MEMORY_REGION_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "toolchain/cpu/report/stack.h"

namespace rules_hip::cpu {

// Fresh memory is filled with this byte. It makes a wild pointer, and a large finite number of any type: a
// NaN would pass a check such as `fabs(a - b) > tolerance`.
inline constexpr unsigned char kPoisonByte = 0x5a;

struct Allocation;

struct Region {
  enum Kind {
    kDevice,
    kManaged,
    kPinned,
    kRegistered,  // The user's own host memory.
    kVariable,    // One device's copy of a __device__ or __constant__ variable.
    kHeap,        // From a kernel's malloc.
    kConstant,    // A string or a table in a kernel's code.
    kMapped,      // Device memory outside the arena: reserved addresses, or another process's.
  };

  bool Contains(const void* address) const {
    return static_cast<size_t>(static_cast<const char*>(address) - base) < size;
  }
  bool IsHostVisible() const { return kind == kManaged || kind == kPinned || kind == kRegistered; }

  Kind kind;
  char* base;
  size_t size;
  const char* name = nullptr;  // A variable's symbol.
  int device = -1;             // Whose memory it is, unless every device can use it.
  // One bit for each device that a pool or a mapping has been opened to. With these, peer access does not
  // count.
  std::shared_ptr<std::atomic<uint64_t>> opened_to;
  Stack allocated_at, freed_at;
  std::atomic<bool> freed = false;
  Allocation* allocation = nullptr;  // The runtime's, under its lock.
  std::shared_ptr<void> history;     // The checker's. Read and write it atomically.
};

// Takes memory whose bytes are all `fill`. Throws std::bad_alloc.
std::shared_ptr<Region> NewRegion(Region::Kind kind, size_t size, unsigned char fill);

// Makes memory known that the device does not own.
std::shared_ptr<Region> AdoptRegion(Region::Kind kind, void* base, size_t size);

// With gaps between allocations, the latest few thousand stay known as freed, and their addresses out of use.
void FreeRegion(const std::shared_ptr<Region>& region);

// The region that overlaps a range, or null. It may have been freed.
std::shared_ptr<Region> FindRegion(const void* address, size_t size = 1);

// For an address in the arena, the region that holds it or else the nearest. Null for any other.
std::shared_ptr<Region> NearestRegion(const void* address);

// False for most addresses that are not in registered memory, and quick.
bool MayBeRegistered(const void* address);

// A sentence that says where an address lies in or beside a region, and where that was allocated.
std::string Describe(const void* address, const Region& region);

// "8 bytes into", "0 bytes past the end of" or "4 bytes before".
std::string DescribeOffset(ptrdiff_t offset, size_t size);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_MEMORY_REGION_H_
