// Host code is compiled with ThreadSanitizer's instrumentation, which calls the functions at the end of this
// file. While work is unfinished, its accesses to pinned and managed memory go into a list. They are compared
// with the work's once that has run, so the result is the same whichever of the two came first.
#include "toolchain/cpu/check/host.h"

#include <array>
#include <atomic>
#include <cstring>
#include <deque>
#include <set>

#include "toolchain/cpu/check/ranges.h"
#include "toolchain/cpu/engine/signals.h"
#include "toolchain/cpu/memory/arena.h"
#include "toolchain/cpu/report/fault.h"
#include "toolchain/cpu/report/global.h"
#include "toolchain/cpu/report/log.h"

namespace rules_hip::cpu {
namespace {

// Past this many separate ranges between two steps, the rest go unchecked.
constexpr size_t kMostRanges = 4096;

struct Moment {
  Past past;
  uint64_t submitted;
};

// What one instruction touched.
struct Range {
  void* instruction;
  const char *start, *end;
  bool writes;
  std::shared_ptr<const Moment> moment;
  Stack stack;
};

struct Host {
  std::shared_ptr<const Moment> moment;
  std::deque<Range> ranges;
  std::set<void*> reported;
};

std::atomic<bool> work_is_unfinished = false;
thread_local bool exempt = false;

void ReportStray(const char* address, size_t size, bool writes, void* instruction) {
  if (const std::lock_guard lock(MutexOf<Host>()); !Global<Host>().reported.insert(instruction).second)
    return;
  if (InDeviceZone(address)) return ReportHostAccess(address, Stack::Here());
  const auto region = NearestRegion(address);
  const bool freed = region && region->freed && region->Contains(address);
  const std::string place = Stack::Here().Place();
  Report(freed ? Fault::kUseAfterFree : Fault::kOutOfBounds, {place},
         Format("at %s, the host %s %zu bytes at %p, %s.", place.c_str(), writes ? "writes" : "reads", size,
                address, freed ? "which is freed" : "out of bounds") +
             (region ? "\n  " + Describe(address, *region) : ""));
}

void Remember(const char* address, size_t size, bool writes, void* instruction) {
  constexpr size_t kRecent = 16;
  const std::lock_guard lock(MutexOf<Host>());
  Host& host = Global<Host>();
  const auto oldest = host.ranges.rbegin() + std::min(host.ranges.size(), kRecent);
  for (auto range = host.ranges.rbegin(); range != oldest && range->moment == host.moment; ++range) {
    if (range->instruction != instruction || range->writes != writes || address > range->end ||
        address + size < range->start)
      continue;
    range->start = std::min(range->start, address);
    range->end = std::max(range->end, address + size);
    return;
  }
  if (host.ranges.size() < kMostRanges)
    host.ranges.push_back({instruction, address, address + size, writes, host.moment, Stack::Here()});
}

[[gnu::noinline]] void CheckAccess(const char* address, size_t size, bool writes, void* instruction) {
  // They are never destroyed, since static destructors make accesses too.
  thread_local auto& recent = *new std::array<std::shared_ptr<Region>, 4>;
  const auto holds = [&](const std::shared_ptr<Region>& region) {
    return region && region->Contains(address) && region->Contains(address + size - 1) && !region->freed &&
           region->IsHostVisible();
  };
  if (size == 0) return;
  if (std::none_of(recent.begin(), recent.end(), holds)) {
    const auto region = FindRegion(address);
    if (!holds(region)) return InArena(address) ? ReportStray(address, size, writes, instruction) : void();
    std::rotate(recent.rbegin(), recent.rbegin() + 1, recent.rend());
    recent.front() = region;
  }
  if (work_is_unfinished.load(std::memory_order_relaxed) && !exempt)
    Remember(address, size, writes, instruction);
}

inline void Note(const void* address, size_t size, bool writes, void* instruction) {
  if (InArena(address) || MayBeRegistered(address))
    CheckAccess(static_cast<const char*>(address), size, writes, instruction);
}

// The step of an earlier access that the host's races with, or null.
const Step* RacingStep(const Range& range, Stamp stamp, uint32_t bytes) {
  const Step* step = (stamp.bytes() & bytes) != 0 ? StepAt(stamp.tick()) : nullptr;
  const Past& past = range.moment->past;
  if (step == nullptr || step->number >= range.moment->submitted || past.Has(step->number)) return nullptr;
  // The host may talk to unfinished work through flags.
  if (step->before.HasGateBeyond(past) || (range.writes ? step->is_gate : step->released)) return nullptr;
  return step;
}

void Review(const Range& range) {
  const auto region = FindRegion(range.start);
  if (!region || !std::atomic_load(&region->history)) return;
  const size_t size = std::min<const char*>(range.end, region->base + region->size) - range.start;
  const auto cells = CellsOf(*region);
  bool found = false;
  ForEachWord(cells.get(), region->base, range.start, size, [&](const Cell& cell, uint32_t bytes) {
    for (const Stamp* stamp : {&cell.write, &cell.shared}) {
      const bool writes = stamp == &cell.write || stamp->Has(Stamp::kModifies);
      const Step* step = !found && (writes || range.writes) ? RacingStep(range, *stamp, bytes) : nullptr;
      if (step == nullptr) continue;
      found = true;
      const char* address = std::max<const char*>(range.start, region->base + 4 * (&cell - cells.get()));
      std::vector<std::string> places = {range.stack.Place()};
      const std::string other = DescribeStep(*step, stamp->place(), places);
      Report(Fault::kStreamRace, places,
             Format("at %s, the host %s memory at %p that %s %s, and has not waited for that.\n  %s",
                    places[0].c_str(), range.writes ? "writes" : "reads", address, other.c_str(),
                    writes ? "writes" : "reads", Describe(address, *region).c_str()));
    }
  });
}

}  // namespace

void SetHostPast(const Past& past, uint64_t submitted) {
  const std::lock_guard lock(MutexOf<Host>());
  Global<Host>().moment = std::make_shared<Moment>(Moment{past, submitted});
  work_is_unfinished = !past.IsComplete(submitted);
}

void ReviewHostAccesses(uint64_t number) {
  const std::lock_guard lock(MutexOf<Host>());
  for (auto& ranges = Global<Host>().ranges; !ranges.empty() && ranges.front().moment->submitted <= number;
       ranges.pop_front()) {
    Review(ranges.front());
  }
}

void ExemptThisThread() { exempt = true; }

}  // namespace rules_hip::cpu

#define RULES_HIP_NOTE(address, size, writes) \
  rules_hip::cpu::Note(address, size, writes, __builtin_return_address(0))

// A volatile access is how the host polls a flag, or sets one.
#define RULES_HIP_HOOKS(aligned, size)                                                       \
  void __tsan_##aligned##read##size(void* address) { RULES_HIP_NOTE(address, size, false); } \
  void __tsan_##aligned##write##size(void* address) { RULES_HIP_NOTE(address, size, true); } \
  void __tsan_##aligned##volatile_read##size(void*) {}                                       \
  void __tsan_##aligned##volatile_write##size(void*) {}
#define RULES_HIP_HOOKS_OF_SIZE(size) RULES_HIP_HOOKS(, size) RULES_HIP_HOOKS(unaligned_, size)

#pragma GCC visibility push(default)
extern "C" {

RULES_HIP_HOOKS_OF_SIZE(1)
RULES_HIP_HOOKS_OF_SIZE(2)
RULES_HIP_HOOKS_OF_SIZE(4)
RULES_HIP_HOOKS_OF_SIZE(8)
RULES_HIP_HOOKS_OF_SIZE(16)

void __tsan_init() {}
void __tsan_vptr_read(void** address) { RULES_HIP_NOTE(address, sizeof *address, false); }
void __tsan_vptr_update(void** address, void*) { RULES_HIP_NOTE(address, sizeof *address, true); }

void* __tsan_memmove(void* to, const void* from, size_t size) {
  RULES_HIP_NOTE(from, size, false);
  RULES_HIP_NOTE(to, size, true);
  return std::memmove(to, from, size);
}

[[gnu::alias("__tsan_memmove")]] void* __tsan_memcpy(void* to, const void* from, size_t size);

void* __tsan_memset(void* to, int value, size_t size) {
  RULES_HIP_NOTE(to, size, true);
  return std::memset(to, value, size);
}

}  // extern "C"
#pragma GCC visibility pop
