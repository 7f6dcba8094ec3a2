#include "toolchain/cpu/memory/arena.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <map>
#include <new>
#include <set>
#include <utility>

#include "toolchain/cpu/memory/sanitizer.h"
#include "toolchain/cpu/report/global.h"

namespace rules_hip::cpu {

uintptr_t arena_start, zone_bytes;

namespace {

constexpr size_t kHugePage = 2 << 20;
// Smaller allocations keep their pages when they are freed, as with malloc, since the next will want them.
constexpr size_t kKeptBytes = 32 << 20;

bool leaves_gaps = false;

size_t Footprint(size_t size) {
  const size_t rounded = RoundUp(size, kAllocationAlignment);
  return leaves_gaps ? rounded + std::max<size_t>(rounded, 1024) : rounded;
}

// The free ranges of a zone.
class Holes {
 public:
  // The smallest hole that is large enough, or 0.
  uintptr_t Take(size_t size) {
    const auto found = by_size_.lower_bound({size, 0});
    if (found == by_size_.end()) return 0;
    const auto [room, start] = *found;
    Remove(by_start_.find(start));
    if (room > size) Add(start + size, room - size);
    return start;
  }

  void Add(uintptr_t start, size_t size) {
    if (const auto next = by_start_.find(start + size); next != by_start_.end()) size += Remove(next);
    if (auto before = by_start_.lower_bound(start);
        before != by_start_.begin() && (--before, before->first + before->second == start)) {
      start = before->first;
      size += Remove(before);
    }
    by_start_[start] = size;
    by_size_.emplace(size, start);
  }

 private:
  size_t Remove(std::map<uintptr_t, size_t>::iterator hole) {
    const size_t size = hole->second;
    by_size_.erase({size, hole->first});
    by_start_.erase(hole);
    return size;
  }

  std::map<uintptr_t, size_t> by_start_;
  std::set<std::pair<size_t, uintptr_t>> by_size_;
};

double Seconds(clockid_t clock) {
  timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

struct Arena {
  struct Part {
    Holes holes;
    uintptr_t start = 0, end = 0;  // The pages that have been in use.
  };

  void Reserve() {
    size_t bytes = RoundUp(8 * sysconf(_SC_PHYS_PAGES) * kPage, kHugePage);
    void* start;
    // Under valgrind or `ulimit -v` there are fewer addresses. The program keeps at least half of them.
    while ((start = mmap(nullptr, 4 * bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1,
                         0)) == MAP_FAILED) {
      if (bytes < 8 * kHugePage) throw std::bad_alloc();
      bytes = RoundUp(bytes / 2, kHugePage);
    }
    munmap(static_cast<char*>(start) + 2 * bytes + kHugePage, 2 * bytes - kHugePage);
    arena_start = RoundUp(reinterpret_cast<uintptr_t>(start), kHugePage);
    zone_bytes = bytes;
    // Huge pages make hiding cheap, but would make the gaps resident.
    madvise(start, bytes, leaves_gaps ? MADV_NOHUGEPAGE : MADV_HUGEPAGE);
    for (Part* part : {&device, &host_visible}) {
      part->start = part->end = arena_start + (part == &device ? 0 : bytes);
      // A GPU too lets an access just outside an allocation pass.
      part->holes.Add(part->start + kHugePage, bytes - 3 * kHugePage);
    }
  }

  static bool Protect(uintptr_t start, uintptr_t end, bool hidden) {
    return mprotect(reinterpret_cast<void*>(start), end - start,
                    hidden ? PROT_NONE : PROT_READ | PROT_WRITE) == 0;
  }

  void SetHidden(bool hide) {
    if (std::exchange(hidden, hide) == hide) return;
    const double before = Seconds(CLOCK_THREAD_CPUTIME_ID);
    Protect(device.start, device.end, hide);
    seconds_spent += Seconds(CLOCK_THREAD_CPUTIME_ID) - before;
  }

  Part device, host_visible;
  int users = 0;
  bool hidden = false;
  double seconds_spent = 0;
};

}  // namespace

void LeaveGaps() { leaves_gaps = true; }
bool LeavesGaps() { return leaves_gaps; }

char* TakeMemory(Zone zone, size_t size) {
  if (void* memory = nullptr; IsSanitized()) {
    if (posix_memalign(&memory, kAllocationAlignment, size) != 0) throw std::bad_alloc();
    return static_cast<char*>(memory);
  }
  const std::lock_guard lock(MutexOf<Arena>());
  Arena& arena = Global<Arena>();
  if (zone_bytes == 0) arena.Reserve();
  Arena::Part& part = zone == Zone::kDevice ? arena.device : arena.host_visible;
  const uintptr_t start = size < zone_bytes ? part.holes.Take(Footprint(size)) : 0;
  if (start == 0) throw std::bad_alloc();
  if (const uintptr_t end = RoundUp(start + Footprint(size) + kPage, kHugePage); end > part.end) {
    if (!Arena::Protect(part.end, end, zone == Zone::kDevice && arena.hidden)) throw std::bad_alloc();
    part.end = end;
  }
  return reinterpret_cast<char*>(start);
}

void DropPages(char* base, size_t size) {
  const auto address = reinterpret_cast<uintptr_t>(base);
  const uintptr_t start = RoundUp(address, kPage), end = (address + size) / kPage * kPage;
  if (start < end) madvise(reinterpret_cast<void*>(start), end - start, MADV_DONTNEED);
}

void ReturnMemory(char* base, size_t size) {
  if (IsSanitized()) return std::free(base);
  if (size > kKeptBytes) DropPages(base, size);
  const std::lock_guard lock(MutexOf<Arena>());
  Arena& arena = Global<Arena>();
  (InDeviceZone(base) ? arena.device : arena.host_visible)
      .holes.Add(reinterpret_cast<uintptr_t>(base), Footprint(size));
}

DeviceAccess::DeviceAccess() {
  const std::lock_guard lock(MutexOf<Arena>());
  ++Global<Arena>().users;
  Global<Arena>().SetHidden(false);
}

DeviceAccess::~DeviceAccess() {
  const std::lock_guard lock(MutexOf<Arena>());
  --Global<Arena>().users;
}

// Hiding takes time for each page, so a program that holds much and waits often is spared some of it.
void HideDeviceMemory() {
  constexpr double kFreeSeconds = 0.05, kShareOfTime = 0.05;
  const std::lock_guard lock(MutexOf<Arena>());
  Arena& arena = Global<Arena>();
  if (arena.users > 0 || arena.hidden) return;
  arena.SetHidden(arena.seconds_spent < kFreeSeconds + kShareOfTime * Seconds(CLOCK_PROCESS_CPUTIME_ID));
}

}  // namespace rules_hip::cpu
