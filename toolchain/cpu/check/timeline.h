// The order that streams, events and the host's waits put on the device's work. It goes by what the program
// asked for, and not by the order in which the work happened to run.
#ifndef RULES_HIP_TOOLCHAIN_CPU_CHECK_TIMELINE_H_
#define RULES_HIP_TOOLCHAIN_CPU_CHECK_TIMELINE_H_

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <string>

#include "toolchain/cpu/report/stack.h"

namespace rules_hip::cpu {

// Steps are numbered as they are submitted. One this far behind another is taken to have ended before it.
inline constexpr size_t kRememberedSteps = 1024;

// A set of steps that are known to have ended.
class Past {
 public:
  bool Has(uint64_t number) const {
    return number < end_ && (end_ - 1 - number >= kRememberedSteps || known_[end_ - 1 - number]);
  }

  // Whether it has every step before `number`.
  bool IsComplete(uint64_t number) const {
    return end_ == number && known_.count() == std::min<uint64_t>(number, kRememberedSteps);
  }

  void Add(uint64_t number, bool is_gate) {
    Extend(number + 1);
    if (!Has(number)) known_.set(end_ - 1 - number);
    if (is_gate) gate_end_ = std::max(gate_end_, number + 1);
  }

  void Join(Past other) {
    Extend(other.end_);
    other.Extend(end_);
    known_ |= other.known_;
    gate_end_ = std::max(gate_end_, other.gate_end_);
  }

  // Whether it has a gate that `other` lacks.
  bool HasGateBeyond(const Past& other) const { return gate_end_ > 0 && !other.Has(gate_end_ - 1); }

 private:
  void Extend(uint64_t end) {
    if (end <= end_) return;
    known_ <<= std::min<uint64_t>(end - end_, kRememberedSteps);
    end_ = end;
  }

  uint64_t end_ = 0, gate_end_ = 0;
  std::bitset<kRememberedSteps> known_;  // Counting back from end_.
};

// One piece of a stream's work.
struct Step {
  // What has ended once this has.
  Past Through() const {
    Past past = before;
    past.Add(number, is_gate);
    return past;
  }

  std::string what;  // "the copy"
  Stack submitted_at;
  uint64_t number = 0;
  Past before;
  // A gate can wait for what the host does later: a callback, a wait for a value, or a kernel that polls.
  bool is_gate = false;

  // Once it has run: the first tick of its accesses, and whether it published some with a fence and a flag.
  uint32_t first_tick = 0;
  bool released = false;
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_CHECK_TIMELINE_H_
