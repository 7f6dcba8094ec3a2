#include "toolchain/cpu/engine/wave.h"

#include <emmintrin.h>

#include <algorithm>

namespace rules_hip::cpu {

uint64_t LanesWith(const uint32_t (&values)[kMaxWaveSize], uint32_t wanted) {
  const __m128i all = _mm_set1_epi32(wanted);
  const auto equal = [&](uint32_t lane) {
    return _mm_cmpeq_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(&values[lane])), all);
  };
  uint64_t lanes = 0;
#pragma GCC unroll 4
  for (uint32_t i = 0; i < kMaxWaveSize; i += 16) {
    const __m128i bytes = _mm_packs_epi16(_mm_packs_epi32(equal(i), equal(i + 4)),
                                          _mm_packs_epi32(equal(i + 8), equal(i + 12)));
    lanes |= static_cast<uint64_t>(_mm_movemask_epi8(bytes)) << i;
  }
  return lanes;
}

void Wave::Start(const KernelCode& code, WaveState* state, const CallPath* paths, uint64_t lanes) {
  sites_ = code.sites;
  state_ = state;
  paths_ = paths;
  ready_.clear();
  ready_.emplace_back(code.entry, lanes);
  at_barrier_.clear();
  has_yielded = false;
  observed_ = trips_ = 0;
}

bool Wave::Scatter(uint64_t lanes) {
  bool any_finished = false;
  while (lanes != 0) {
    const int first = __builtin_ctzll(lanes);
    Group group = {state_->next[first], LanesWith(state_->next, state_->next[first]) & lanes};
    if (group.site == kFinished) {
      any_finished = true;
    } else {
      for (uint64_t rest = paths_ == nullptr ? 0 : group.lanes; rest != 0; rest &= rest - 1) {
        if (paths_[__builtin_ctzll(rest)] != paths_[first]) group.lanes ^= rest & -rest;
      }
      File(group.site, group.lanes);
    }
    lanes ^= group.lanes;
  }
  return any_finished;
}

bool Wave::SawSomethingNew() {
  const auto end = recently_observed_.begin() + std::min<size_t>(trips_, recently_observed_.size());
  const bool is_new = std::find(recently_observed_.begin(), end, observed_) == end;
  if (is_new) recently_observed_[trips_++ % recently_observed_.size()] = observed_;
  observed_ = 0;
  return is_new;
}

// The outermost function in which two groups are at different places decides their order.
inline int Wave::Compare(const Group& a, const Group& b) const {
  uint32_t x = a.site, y = b.site;
  if (paths_ != nullptr) {
    const CallPath &p = *PathOf(a), &q = *PathOf(b);
    const auto [i, j] = std::mismatch(p.begin(), p.end(), q.begin(), q.end());
    if (i != p.end()) x = *i;
    if (j != q.end()) y = *j;
  }
  return (x > y) - (x < y);
}

void Wave::Insert(uint32_t site, uint64_t lanes, std::vector<Group>& groups) const {
  auto after = groups.end();
  for (; after != groups.begin(); --after) {
    const int order = Compare({site, lanes}, after[-1]);
    if (order < 0) break;
    if (order == 0) {
      after[-1].lanes |= lanes;
      return;
    }
  }
  if (after == groups.end()) {
    groups.emplace_back(site, lanes);
  } else {
    groups.emplace(after, site, lanes);
  }
}

}  // namespace rules_hip::cpu
