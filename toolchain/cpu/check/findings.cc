// Words for what a launch did wrong.
#include "toolchain/cpu/check/kernel.h"
#include "toolchain/cpu/engine/report.h"
#include "toolchain/cpu/report/log.h"

namespace rules_hip::cpu {

uint32_t KernelCheck::PlaceOf(Access& access) {
  if (access.place_number == 0) access.place_number = NumberOfPlace(access.place);
  return access.place_number;
}

// Report would drop a repeat too, but only once it is put in words.
bool KernelCheck::IsNew(Fault fault, uint32_t place, uint32_t other_place) {
  return found_.insert({fault, std::min(place, other_place), std::max(place, other_place)}).second;
}

std::string KernelCheck::NameOfThread(uint32_t thread) const {
  const Extent& shape = launch_.block;
  return "thread " + Triple(thread % shape.x, thread / shape.x % shape.y, thread / shape.x / shape.y);
}

std::string KernelCheck::NameOfBlock(uint64_t index) const {
  const Extent& shape = launch_.grid;
  return "block " + Triple(index % shape.x, index / shape.x % shape.y, index / shape.x / shape.y);
}

void KernelCheck::Found(Fault fault, const std::vector<std::string>& places, const std::string& text) const {
  Report(fault, places,
         text + "\n  This is in " + step_->what + ", launched at " + step_->submitted_at.Place() + ".");
}

// `rest` goes on from "... reads 4 bytes at 0x10".
void KernelCheck::Found(Fault fault, const Attempt& attempt, const std::string& rest,
                        std::vector<std::string> places) {
  // In the order of AccessKind.
  constexpr const char* kVerbs[] = {"reads", "writes", "reads", "writes", "atomically updates"};
  places.insert(places.begin(), attempt.access.place);
  Found(fault, places,
        Format("at %s, %s of %s %s %zu bytes at %p", attempt.access.place,
               NameOfThread(attempt.thread).c_str(), NameOfBlock(history_->clocks.index).c_str(),
               kVerbs[static_cast<int>(attempt.kind)], attempt.size, attempt.address) +
            rest);
}

void KernelCheck::ReportRace(const Attempt& attempt, const Window& window, Stamp earlier,
                             bool earlier_writes) {
  const char* verb = earlier_writes ? "writes" : "reads";
  if (!order_.IsOfThisLaunch(earlier.tick())) {
    // A kernel that polls is told by a copy or a fill in another stream.
    if (step_->is_gate && earlier.place() == 0) return;
    if (!IsNew(Fault::kStreamRace, PlaceOf(attempt.access), earlier.place())) return;
    std::vector<std::string> places;
    const std::string other = DescribeStep(*StepAt(earlier.tick()), earlier.place(), places);
    return Found(Fault::kStreamRace, attempt,
                 Format(", which %s %s. No stream, event or wait orders the two.", other.c_str(), verb) +
                     DescribeAddress(attempt.address, window),
                 places);
  }
  if (!IsNew(Fault::kRace, PlaceOf(attempt.access), earlier.place())) return;
  const bool same_block = order_.IsOfThisBlock(earlier.tick());
  const std::string thread = same_block && order_.Precedes(earlier, attempt.thread)
                                 ? "another thread"
                                 : NameOfThread(earlier.thread());
  const std::string& place = PlaceNumbered(earlier.place());
  Found(Fault::kRace, attempt,
        Format(", which %s of %s %s at %s, with nothing to order them.", thread.c_str(),
               same_block ? "the same block" : NameOfBlock(order_.BlockAt(earlier.tick())).c_str(), verb,
               place.c_str()) +
            DescribeAddress(attempt.address, window),
        {place});
}

}  // namespace rules_hip::cpu
