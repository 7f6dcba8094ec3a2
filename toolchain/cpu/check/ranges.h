// Checks the accesses of copies, fills and library calls, which have no threads to race with each other.
#ifndef RULES_HIP_TOOLCHAIN_CPU_CHECK_RANGES_H_
#define RULES_HIP_TOOLCHAIN_CPU_CHECK_RANGES_H_

#include <algorithm>
#include <cstddef>
#include <memory>
#include <set>
#include <utility>

#include "toolchain/cpu/check/history.h"

namespace rules_hip::cpu {

// Calls visit(cell, bytes) for each word that a range touches. `cells` starts at the word that holds `base`.
template <typename Visit>
void ForEachWord(Cell* cells, const char* base, const char* address, size_t size, const Visit& visit) {
  Cell* cell = cells + (WordOf(address) - WordOf(base));
  for (size_t start = reinterpret_cast<uintptr_t>(address) % 4; size > 0; start = 0) {
    const size_t count = std::min(size, 4 - start);
    visit(*cell++, ((1u << count) - 1) << start);
    size -= count;
  }
}

inline bool IsUnwritten(const Cell& cell, uint32_t born = 1) {
  return cell.write.tick() < born || cell.write.Has(Stamp::kBlank);
}

// Whether unwritten memory also holds what fresh memory does, since not every writer is seen: the host's
// libraries, surfaces and initialisers are not. `region` is null for shared memory.
bool LooksFresh(const Region* region, const char* address, size_t size);

// One exists at a time, on the thread that runs the step. Memory that the device does not know is not
// checked.
class RangeCheck {
 public:
  explicit RangeCheck(const std::shared_ptr<Step>& step) : step_(step), settled_(BeginStep(step)) {}

  // Returns whether nothing had written any of it.
  bool Read(const void* address, size_t size);
  void Write(const void* address, size_t size, bool blank = false);
  // What was unwritten stays so.
  void Copy(const void* to, const void* from, size_t size);

  void ReportUnwritten(const void* address, size_t size);

 private:
  struct Open {
    std::shared_ptr<Region> region;
    std::shared_ptr<Cell> cells;
  };

  // Null if the range is not within one region.
  const Open* Find(const void* address, size_t size);
  void Compare(const Region& region, const void* address, Stamp earlier, bool earlier_writes, Stamp stamp,
               bool writes);

  const std::shared_ptr<Step> step_;
  const uint32_t settled_;
  Open recent_[4];
  size_t misses_ = 0;
  bool reported_unwritten_ = false;
  std::set<std::pair<uint64_t, uint32_t>> reported_races_;
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_CHECK_RANGES_H_
