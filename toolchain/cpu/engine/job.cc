#include "toolchain/cpu/engine/job.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "toolchain/cpu/abi/execution.h"
#include "toolchain/cpu/engine/settings.h"
#include "toolchain/cpu/report/log.h"

namespace rules_hip::cpu {
namespace {

// A seed shuffles blocks only among this many neighbours. A GPU starts them roughly in order too, and scans
// that wait for earlier blocks rely on it.
constexpr uint64_t kWindow = 64;

uint64_t NextSeed() {
  static std::atomic<uint64_t> launches;
  const uint64_t seed = Settings::Get().seed;
  return seed == 0 ? 0 : std::mt19937_64(seed * 1000003 + launches++)() | 1;
}

std::vector<uint8_t> Permutation(size_t size, uint64_t seed) {
  std::vector<uint8_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), std::mt19937_64(seed));
  return order;
}

}  // namespace

Job::Job(const Launch& launch)
    : launch(launch),
      block_count(uint64_t{launch.grid.x} * launch.grid.y * launch.grid.z),
      seed(NextSeed()),
      // A block that another waits for must not sit unstarted in a busy worker's share.
      turns_per_claim_(launch.kernel->code->spins
                           ? 1
                           : std::clamp<uint64_t>(block_count / Settings::Get().workers / 16, 1, 256)) {
  if (seed != 0) {
    whole_window_ = Permutation(kWindow, seed);
    last_window_ = Permutation(block_count % kWindow, seed);
  }
}

Job::Range Job::Claim() {
  const uint64_t begin =
      std::min(next_turn_.fetch_add(turns_per_claim_, std::memory_order_relaxed), block_count);
  return {begin, std::min(begin + turns_per_claim_, block_count)};
}

uint64_t Job::BlockAt(uint64_t turn) const {
  if (seed == 0) return turn;
  const uint64_t start = turn - turn % kWindow;
  return start + (start + kWindow <= block_count ? whole_window_ : last_window_)[turn % kWindow];
}

void Job::AddWaits(const std::string& block, const std::string& waits) {
  const std::lock_guard lock(waits_mutex_);
  blocks_by_waits_.emplace(waits, block);
}

std::optional<Fault> Job::Conclude() {
  if (!failed()) return std::nullopt;
  constexpr int kMostBlocks = 6;
  int shown = 0;
  std::string text = "kernel " + Demangle(launch.kernel->name) + " " + what_;
  for (const auto& [waits, block] : blocks_by_waits_) {
    if (shown++ < kMostBlocks) text += "\n  In " + block + ":" + waits;
  }
  const std::string launched_at = launch.launched_at->Place();
  Report(fault_, {place_.empty() ? launched_at : place_, launched_at},
         text + "\n  It was launched at " + launched_at + ".");
  return fault_;
}

void Job::Fail(Fault fault, const std::string& what, const std::string& place) {
  if (failed_.exchange(true)) return;
  fault_ = fault;
  what_ = what;
  place_ = place;
}

}  // namespace rules_hip::cpu
