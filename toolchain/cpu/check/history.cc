#include "toolchain/cpu/check/history.h"

#include <cstdlib>
#include <deque>
#include <new>
#include <unordered_map>

#include "toolchain/cpu/report/fault.h"
#include "toolchain/cpu/report/global.h"

namespace rules_hip::cpu {

uint32_t now = 1;

namespace {

struct Places {
  std::deque<std::string> texts = {"an unknown line"};
  std::unordered_map<std::string, uint32_t> numbers;
};

// In the order in which they ran.
using Steps = std::deque<std::shared_ptr<Step>>;

}  // namespace

uint32_t Tick() {
  if (now < UINT32_MAX - 1) return ++now;
  static const bool reported = [] {
    Report(Fault::kUnimplemented, {"an unknown line"},
           "--config=check can follow 2^32 blocks, barriers and atomic operations, and this program has run "
           "more. "
           "What it says of races from here on is not reliable. Check a smaller input.");
    return true;
  }();
  return now + reported;
}

std::shared_ptr<Cell> CellsOf(Region& region) {
  auto cells = std::static_pointer_cast<Cell>(std::atomic_load(&region.history));
  if (cells) return cells;
  cells.reset(static_cast<Cell*>(std::calloc(region.size / 4 + 2, sizeof(Cell))), std::free);
  if (!cells) throw std::bad_alloc();
  std::atomic_store(&region.history, std::shared_ptr<void>(cells));
  return cells;
}

uint32_t NumberOfPlace(const char* place) {
  Places& places = Global<Places>();
  if (const auto known = places.numbers.find(place); known != places.numbers.end()) return known->second;
  if (places.texts.size() == Stamp::kMostPlaces) return 0;
  places.texts.push_back(place);
  return places.numbers[place] = places.texts.size() - 1;
}

const std::string& PlaceNumbered(uint32_t number) { return Global<Places>().texts[number]; }

uint32_t BeginStep(const std::shared_ptr<Step>& step) {
  Steps& steps = Global<Steps>();
  step->first_tick = Tick();
  if (steps.size() == kRememberedSteps) steps.pop_front();
  steps.push_back(step);
  const auto precedes = [&](const auto& earlier) { return step->before.Has(earlier->number); };
  return (*std::find_if_not(steps.begin(), steps.end() - 1, precedes))->first_tick;
}

const Step* StepAt(uint32_t tick) {
  const Steps& steps = Global<Steps>();
  const auto after = std::partition_point(steps.begin(), steps.end(),
                                          [&](const auto& step) { return step->first_tick <= tick; });
  return after == steps.begin() ? nullptr : after[-1].get();
}

void ForgetSteps() { Global<Steps>().clear(); }

std::string DescribeStep(const Step& step, uint32_t place, std::vector<std::string>& places) {
  const std::string submitted_at = step.submitted_at.Place();
  places.push_back(place == 0 ? submitted_at : PlaceNumbered(place));
  if (place == 0) return step.what + " submitted at " + submitted_at;
  return step.what + " at " + places.back() + " (launched at " + submitted_at + ")";
}

}  // namespace rules_hip::cpu
