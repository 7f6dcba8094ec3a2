// The addresses from which the CPU device takes its memory. They lie apart from the host's, so that a pointer
// shows which side it belongs to.
#ifndef RULES_HIP_TOOLCHAIN_CPU_MEMORY_ARENA_H_
#define RULES_HIP_TOOLCHAIN_CPU_MEMORY_ARENA_H_

#include <cstddef>
#include <cstdint>

namespace rules_hip::cpu {

// What hipMalloc guarantees, and the multiple that pitches are rounded up to.
inline constexpr size_t kAllocationAlignment = 256;

inline constexpr size_t kPage = 4096;

constexpr size_t RoundUp(size_t n, size_t multiple) { return (n + multiple - 1) / multiple * multiple; }

enum class Zone { kDevice, kHostVisible };

// The zones lie side by side. Both numbers are 0 until the first memory is taken.
extern uintptr_t arena_start, zone_bytes;

inline bool InArena(const void* address) {
  return reinterpret_cast<uintptr_t>(address) - arena_start < 2 * zone_bytes;
}
inline bool InDeviceZone(const void* address) {
  return reinterpret_cast<uintptr_t>(address) - arena_start < zone_bytes;
}

// From now on, allocations get gaps as large as themselves, so that an access out of bounds hits no
// neighbour.
void LeaveGaps();
bool LeavesGaps();

// Throws std::bad_alloc. Under AddressSanitizer the memory comes from its allocator instead.
char* TakeMemory(Zone zone, size_t size);
// Frees the pages, and keeps the addresses.
void DropPages(char* base, size_t size);
void ReturnMemory(char* base, size_t size);

// Any use of the device zone needs one of these to exist.
class DeviceAccess {
 public:
  DeviceAccess();
  ~DeviceAccess();
  DeviceAccess(const DeviceAccess&) = delete;
  DeviceAccess& operator=(const DeviceAccess&) = delete;
};

// Unless the device zone is in use, makes an access to it fault, as the host's does with a GPU.
void HideDeviceMemory();

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_MEMORY_ARENA_H_
