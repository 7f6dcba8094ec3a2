#include "toolchain/cpu/check/ranges.h"

#include "toolchain/cpu/report/fault.h"
#include "toolchain/cpu/report/log.h"

namespace rules_hip::cpu {

bool LooksFresh(const Region* region, const char* address, size_t size) {
  if (region != nullptr && (region->kind == Region::kRegistered || region->kind == Region::kVariable ||
                            region->kind == Region::kMapped))
    return false;
  const char* end = address + size;
  // A few bytes that the host has read from a file may well match.
  if (constexpr size_t kUnit = 16; region != nullptr && region->IsHostVisible()) {
    address -= (address - region->base) % kUnit;
    end = std::max(end, std::min<const char*>(address + kUnit, region->base + region->size));
  }
  return std::all_of(address, end, [](char byte) { return byte == kPoisonByte; });
}

const RangeCheck::Open* RangeCheck::Find(const void* address, size_t size) {
  const auto holds = [&](const Open& open) {
    return open.region && open.region->Contains(address) &&
           open.region->Contains(static_cast<const char*>(address) + size - 1);
  };
  if (const Open* known = std::find_if(std::begin(recent_), std::end(recent_), holds);
      known != std::end(recent_))
    return known;
  Open open = {FindRegion(address), nullptr};
  if (!holds(open) || open.region->freed || open.region->kind == Region::kConstant) return nullptr;
  open.cells = CellsOf(*open.region);
  return &(recent_[misses_++ % std::size(recent_)] = std::move(open));
}

void RangeCheck::Compare(const Region& region, const void* address, Stamp earlier, bool earlier_writes,
                         Stamp stamp, bool writes) {
  if (earlier.tick() >= step_->first_tick || (earlier.bytes() & stamp.bytes()) == 0) return;
  const Step* other = StepAt(earlier.tick());
  // A copy or a fill is how the host answers a kernel that polls, and how it watches one's progress.
  if (other == nullptr || step_->before.Has(other->number) ||
      (other->is_gate && (writes || earlier.Has(Stamp::kStrong))))
    return;
  if (!reported_races_.insert({other->number, earlier.place()}).second) return;
  std::vector<std::string> places;
  const std::string first = DescribeStep(*step_, 0, places),
                    second = DescribeStep(*other, earlier.place(), places);
  Report(Fault::kStreamRace, places,
         Format("%s %s memory at %p that %s %s. No stream, event or wait orders the two.\n  %s",
                first.c_str(), writes ? "writes" : "reads", address, second.c_str(),
                earlier_writes ? "writes" : "reads", Describe(address, region).c_str()));
}

bool RangeCheck::Read(const void* address, size_t size) {
  const Open* open = Find(address, size);
  if (open == nullptr) return false;
  const Region& region = *open->region;
  bool blank = true;
  ForEachWord(open->cells.get(), region.base, static_cast<const char*>(address), size,
              [&](Cell& cell, uint32_t bytes) {
                const Stamp stamp(now, 0, 0, bytes);
                blank &= IsUnwritten(cell);
                if (cell.write.tick() >= settled_) Compare(region, address, cell.write, true, stamp, false);
                if (cell.shared.tick() >= settled_ && cell.shared.Has(Stamp::kModifies))
                  Compare(region, address, cell.shared, true, stamp, false);
                cell.shared = stamp;
              });
  return blank && LooksFresh(&region, static_cast<const char*>(address), size);
}

void RangeCheck::Write(const void* address, size_t size, bool blank) {
  const Open* open = Find(address, size);
  if (open == nullptr) return;
  const Region& region = *open->region;
  ForEachWord(open->cells.get(), region.base, static_cast<const char*>(address), size,
              [&](Cell& cell, uint32_t bytes) {
                const Stamp stamp(now, 0, 0, bytes);
                if (cell.write.tick() >= settled_) Compare(region, address, cell.write, true, stamp, true);
                if (cell.shared.tick() >= settled_)
                  Compare(region, address, cell.shared, cell.shared.Has(Stamp::kModifies), stamp, true);
                cell.write = blank ? stamp.With(Stamp::kBlank) : stamp;
              });
}

void RangeCheck::Copy(const void* to, const void* from, size_t size) {
  Write(to, size);
  const Open* source = Find(from, size);
  if (source == nullptr || source->region->IsHostVisible()) return;
  const Open kept = *source;
  const Open* target = Find(to, size);
  if (target == nullptr || kept.region->kind == Region::kVariable) return;
  const Cell* old = kept.cells.get() + (WordOf(from) - WordOf(kept.region->base));
  ForEachWord(target->cells.get(), target->region->base, static_cast<const char*>(to), size,
              [&](Cell& cell, uint32_t) {
                if (IsUnwritten(*old++)) cell.write = cell.write.With(Stamp::kBlank);
              });
}

void RangeCheck::ReportUnwritten(const void* address, size_t size) {
  const auto region = FindRegion(address);
  if (!region || std::exchange(reported_unwritten_, true)) return;
  std::vector<std::string> places;
  const std::string step = DescribeStep(*step_, 0, places);
  Report(Fault::kUninitialised, places,
         Format("%s reads %zu bytes at %p, which nothing has written.\n  %s", step.c_str(), size, address,
                Describe(address, *region).c_str()));
}

}  // namespace rules_hip::cpu
