// What is remembered of the accesses to each word of memory.
#ifndef RULES_HIP_TOOLCHAIN_CPU_CHECK_HISTORY_H_
#define RULES_HIP_TOOLCHAIN_CPU_CHECK_HISTORY_H_

#include <cstdint>
#include <memory>
#include <string>

#include "toolchain/cpu/check/timeline.h"
#include "toolchain/cpu/memory/region.h"

namespace rules_hip::cpu {

// Ticks order the accesses, which run one at a time. The clock moves on wherever threads synchronise.
extern uint32_t now;

// Moves the clock on, and returns it.
uint32_t Tick();

// One access to one word: when, by which thread of a block, from which line, and to which of its bytes.
class Stamp {
 public:
  enum Flag : uint64_t {
    kStrong = 1,
    kModifies = 2,      // Of a strong access.
    kOtherLanes = 4,    // Of a read: another lane of the wave read at the same time.
    kOtherWaves = 8,    // Of a read: and so did another wave.
    kBlank = 4,         // Of a write: it copied memory that nothing had written.
    kSameAsOthers = 8,  // Of a write: other threads stored the same value.
  };
  static constexpr uint32_t kMostPlaces = 1 << 14, kWholeWord = 15;

  Stamp() = default;
  Stamp(uint32_t tick, uint32_t thread, uint32_t place, uint32_t bytes)
      : bits_(uint64_t{tick} << 32 | thread << 22 | place << 8 | bytes << 4) {}

  uint32_t tick() const { return bits_ >> 32; }
  uint32_t thread() const { return bits_ >> 22 & 1023; }
  uint32_t place() const { return bits_ >> 8 & (kMostPlaces - 1); }
  uint32_t bytes() const { return bits_ >> 4 & kWholeWord; }
  bool Has(uint64_t flags) const { return (bits_ & flags) != 0; }
  // Whether it is by the thread of `other`, at the same tick, and stands for no other thread.
  bool IsAloneWith(Stamp other) const {
    return bits_ >> 22 == other.bits_ >> 22 && !Has(kOtherLanes | kOtherWaves);
  }

  Stamp With(uint64_t flags) const { return Stamp(bits_ | flags); }
  Stamp WithBytes(uint32_t bytes) const { return Stamp(bits_ | bytes << 4); }

 private:
  explicit Stamp(uint64_t bits) : bits_(bits) {}

  uint64_t bits_ = 0;
};

// The latest plain write, and one of the accesses since that may go on side by side: reads and strong ones.
struct Cell {
  Stamp write, shared;
};

// A cell for each word of a region, from the word that holds its first byte. They take memory as they are
// used.
std::shared_ptr<Cell> CellsOf(Region& region);

inline uintptr_t WordOf(const void* address) { return reinterpret_cast<uintptr_t>(address) / 4; }

// Numbers for Stamp::place. 0 is no line of a kernel.
uint32_t NumberOfPlace(const char* place);
const std::string& PlaceNumbered(uint32_t number);

// Starts the accesses of a step, and returns the tick before which all are known to precede it.
uint32_t BeginStep(const std::shared_ptr<Step>& step);

// The step that was running at a tick, or null if it is forgotten.
const Step* StepAt(uint32_t tick);

// From now on, all that has run precedes all that will.
void ForgetSteps();

// "the copy submitted at a.cu:7" or "the kernel f(int) at a.cu:3, launched at a.cu:9,". Adds the places to a
// list.
std::string DescribeStep(const Step& step, uint32_t place, std::vector<std::string>& places);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_CHECK_HISTORY_H_
