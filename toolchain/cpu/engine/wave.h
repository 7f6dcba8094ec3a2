// Keeps track of where the lanes of a wave wait, and says which of them go on next.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ENGINE_WAVE_H_
#define RULES_HIP_TOOLCHAIN_CPU_ENGINE_WAVE_H_

#include <array>
#include <cstdint>
#include <vector>

#include "toolchain/cpu/abi/execution.h"

namespace rules_hip::cpu {

// The sites of the calls that a lane of a threaded kernel is in, outermost first.
using CallPath = std::vector<uint32_t>;

// Lanes that wait at one site, in the same calls.
struct Group {
  Group(uint32_t site, uint64_t lanes) : site(site), lanes(lanes) {}

  uint32_t site;
  uint64_t lanes;
};

// The lanes whose element of `values` is `wanted`.
uint64_t LanesWith(const uint32_t (&values)[kMaxWaveSize], uint32_t wanted);

class Wave {
 public:
  // `paths` has one element for each lane, or is null if the kernel makes no calls that have sites.
  void Start(const KernelCode& code, WaveState* state, const CallPath* paths, uint64_t lanes);

  // Files lanes that have just run under the sites that they reached, and says whether any finished. `site`
  // is where they all are, or kUnknown.
  bool Regroup(uint64_t lanes, uint32_t site) {
    if (site == kUnknown) return Scatter(lanes);
    if (site != kFinished) File(site, lanes);
    return site == kFinished;
  }

  // The groups that do not wait at a barrier. The last is the earliest.
  const std::vector<Group>& ready() const { return ready_; }
  Group TakeEarliest() {
    const Group group(ready_.back().site, ready_.back().lanes);
    ready_.pop_back();
    has_yielded = false;
    return group;
  }

  // More than one group here means that the lanes can never pass one barrier together.
  const std::vector<Group>& at_barrier() const { return at_barrier_; }
  void PassBarrier() { ready_.swap(at_barrier_); }

  void Observe(uint64_t value) { observed_ = (observed_ ^ observed_ >> 29) * 0x9e3779b97f4a7c15 + value + 1; }
  // Ends a trip round a loop that polls, and says whether it saw anything that the last few did not.
  bool SawSomethingNew();

  WaveState* state() const { return state_; }
  const CallPath* PathOf(const Group& group) const {
    return paths_ == nullptr ? nullptr : &paths_[__builtin_ctzll(group.lanes)];
  }

  // Whether the earliest group, which is at a spin, has already let the other waves run.
  bool has_yielded = false;

 private:
  bool Scatter(uint64_t lanes);
  void File(uint32_t site, uint64_t lanes) {
    std::vector<Group>& groups = sites_[site].kind == SiteKind::kBarrier ? at_barrier_ : ready_;
    if (groups.empty()) {
      groups.emplace_back(site, lanes);
    } else {
      Insert(site, lanes, groups);
    }
  }
  int Compare(const Group& a, const Group& b) const;
  void Insert(uint32_t site, uint64_t lanes, std::vector<Group>& groups) const;

  const Site* sites_ = nullptr;
  WaveState* state_ = nullptr;
  const CallPath* paths_ = nullptr;
  std::vector<Group> ready_, at_barrier_;
  uint64_t observed_ = 0;
  std::array<uint64_t, 8> recently_observed_ = {};
  unsigned trips_ = 0;
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ENGINE_WAVE_H_
