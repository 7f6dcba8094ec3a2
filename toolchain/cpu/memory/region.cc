#include "toolchain/cpu/memory/region.h"

#include <algorithm>
#include <cstring>
#include <deque>
#include <map>

#include "toolchain/cpu/memory/arena.h"
#include "toolchain/cpu/report/global.h"
#include "toolchain/cpu/report/log.h"

namespace rules_hip::cpu {
namespace {

constexpr size_t kMostFreedRegions = 4096;

struct Regions {
  std::map<const char*, std::shared_ptr<Region>> by_base;
  std::deque<std::shared_ptr<Region>> freed;
  size_t freed_bytes = 0;
};

// All memory that was ever registered lies between these.
std::atomic<uintptr_t> registered_start = UINTPTR_MAX, registered_end = 0;

bool IsOwned(const Region& region) {
  return region.kind != Region::kRegistered && region.kind != Region::kConstant &&
         region.kind != Region::kMapped;
}

void Remove(Regions& regions, const Region& region) {
  regions.by_base.erase(region.base);
  if (IsOwned(region)) ReturnMemory(region.base, region.size);
}

}  // namespace

std::shared_ptr<Region> NewRegion(Region::Kind kind, size_t size, unsigned char fill) {
  const bool host_visible = kind == Region::kManaged || kind == Region::kPinned;
  char* base = TakeMemory(host_visible ? Zone::kHostVisible : Zone::kDevice, size);
  const DeviceAccess access;
  return AdoptRegion(kind, std::memset(base, fill, size), size);
}

std::shared_ptr<Region> AdoptRegion(Region::Kind kind, void* base, size_t size) {
  auto region = std::make_shared<Region>();
  region->kind = kind;
  region->base = static_cast<char*>(base);
  region->size = size;
  const std::lock_guard lock(MutexOf<Regions>());
  if (kind == Region::kRegistered) {
    registered_start = std::min(registered_start.load(), reinterpret_cast<uintptr_t>(base));
    registered_end = std::max(registered_end.load(), reinterpret_cast<uintptr_t>(base) + size);
  }
  return Global<Regions>().by_base[region->base] = region;
}

void FreeRegion(const std::shared_ptr<Region>& region) {
  const std::lock_guard lock(MutexOf<Regions>());
  Regions& regions = Global<Regions>();
  region->freed = true;
  std::atomic_store(&region->history, {});
  if (!LeavesGaps() || !IsOwned(*region)) return Remove(regions, *region);
  DropPages(region->base, region->size);
  regions.freed.push_back(region);
  regions.freed_bytes += region->size;
  while (regions.freed.size() > kMostFreedRegions || regions.freed_bytes > zone_bytes / 8) {
    regions.freed_bytes -= regions.freed.front()->size;
    Remove(regions, *regions.freed.front());
    regions.freed.pop_front();
  }
}

std::shared_ptr<Region> FindRegion(const void* address, size_t size) {
  const std::lock_guard lock(MutexOf<Regions>());
  const auto& by_base = Global<Regions>().by_base;
  const char* start = static_cast<const char*>(address);
  auto entry = by_base.lower_bound(start + size);
  if (entry == by_base.begin()) return nullptr;
  --entry;
  return entry->first + entry->second->size > start ? entry->second : nullptr;
}

std::shared_ptr<Region> NearestRegion(const void* address) {
  const std::lock_guard lock(MutexOf<Regions>());
  const auto& by_base = Global<Regions>().by_base;
  const char* at = static_cast<const char*>(address);
  const auto in_same_zone = [&](const char* base) {
    return InArena(at) && InArena(base) && InDeviceZone(base) == InDeviceZone(at);
  };
  const auto next = by_base.upper_bound(at);
  const auto after = next != by_base.end() && in_same_zone(next->first) ? next->second : nullptr;
  if (next == by_base.begin() || !in_same_zone(std::prev(next)->first)) return after;
  const auto& before = std::prev(next)->second;
  // Overruns are the more common, so most of a gap belongs to the region before it.
  return after && 8 * (after->base - at) < at - (before->base + before->size) ? after : before;
}

bool MayBeRegistered(const void* address) {
  const auto at = reinterpret_cast<uintptr_t>(address);
  return at >= registered_start.load(std::memory_order_relaxed) &&
         at < registered_end.load(std::memory_order_relaxed);
}

std::string Describe(const void* address, const Region& region) {
  // In the order of Region::Kind.
  constexpr const char* kNouns[] = {"device memory",     "managed memory", "pinned memory",
                                    "registered memory", "the variable",   "the kernels' heap",
                                    "a constant",        "mapped memory"};
  std::string text =
      Format("The address is %s %zu bytes of %s",
             DescribeOffset(static_cast<const char*>(address) - region.base, region.size).c_str(),
             region.size, kNouns[region.kind]);
  if (region.name != nullptr) return text + " " + Demangle(region.name) + ".";
  if (!region.allocated_at.frames().empty()) text += ", allocated at " + region.allocated_at.Place();
  if (region.freed && !region.freed_at.frames().empty()) text += " and freed at " + region.freed_at.Place();
  return text + ".";
}

std::string DescribeOffset(ptrdiff_t offset, size_t size) {
  if (offset < 0) return Format("%td bytes before", -offset);
  if (static_cast<size_t>(offset) < size) return Format("%td bytes into", offset);
  return Format("%zu bytes past the end of", offset - size);
}

}  // namespace rules_hip::cpu
