// Which of a launch's earlier accesses are known to come before one that a thread makes now.
//
// Barriers and __syncwarp are followed exactly. Flags and locks are followed by block and by wave, whatever
// their address: a race can hide behind one that has nothing to do with it, but no sound use of one is taken
// for a race.
#ifndef RULES_HIP_TOOLCHAIN_CPU_CHECK_ORDER_H_
#define RULES_HIP_TOOLCHAIN_CPU_CHECK_ORDER_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "toolchain/cpu/abi/execution.h"
#include "toolchain/cpu/check/history.h"

namespace rules_hip::cpu {

// A block's latest synchronisations, as ticks.
struct BlockClocks {
  static constexpr uint32_t kMostThreads = 1024, kMostWaves = kMostThreads / 32;

  uint64_t index = 0;
  uint32_t started = 0, barrier = 0, grid_barrier = 0, fenced = 0, acquired = 0;
  // By wave: a strong write, a strong read whose result was used, and a synchronisation of all of its lanes.
  std::array<uint32_t, kMostWaves> wave_published = {}, wave_acquired = {}, wave_synced = {};
  // By thread: a synchronisation with some lanes of its wave, and with some of its 32.
  std::array<uint32_t, kMostThreads> lanes_synced = {}, warp_synced = {};
};

class LaunchOrder {
 public:
  LaunchOrder(Step& step, uint32_t wave_size) : step_(step), wave_shift_(__builtin_ctz(wave_size)) {}

  // The calls that follow are about this block.
  void Enter(BlockClocks& block);
  void Synchronise(uint32_t wave, uint64_t lanes, SiteKind kind);
  void Fence() { block_->fenced = Tick(); }
  void Publish(uint32_t thread);
  void Acquire(uint32_t thread) { block_->acquired = block_->wave_acquired[WaveOf(thread)] = Tick(); }
  void ArriveAtGridBarrier(uint64_t block_count);
  void PassGridBarrier() { block_->grid_barrier = grid_barrier_; }

  bool Precedes(Stamp earlier, uint32_t thread) const {
    const uint32_t tick = earlier.tick();
    if (!IsOfThisBlock(tick)) return PrecedesFromElsewhere(earlier);
    if (tick < block_->barrier || earlier.thread() == thread) return true;
    return PrecedesInWave(tick, earlier.thread(), thread) || PrecedesByFlag(tick, earlier.thread(), thread);
  }

  // The same question about the other readers that a stamp's flags stand for.
  bool OtherReadersPrecede(Stamp read, uint32_t thread) const;

  bool IsOfThisBlock(uint32_t tick) const {
    return tick >= turns_.back().first_tick || (tick >= block_->started && BlockAt(tick) == block_->index);
  }
  bool IsOfThisLaunch(uint32_t tick) const { return tick >= step_.first_tick; }
  uint64_t BlockAt(uint32_t tick) const;
  uint32_t WaveOf(uint32_t thread) const { return thread >> wave_shift_; }

 private:
  struct Turn {
    uint32_t first_tick;
    uint64_t block;
  };

  bool PrecedesInWave(uint32_t tick, uint32_t other, uint32_t thread) const {
    if (WaveOf(other) != WaveOf(thread)) return false;
    return tick < block_->wave_synced[WaveOf(thread)] || tick < block_->lanes_synced[thread] ||
           (other / 32 == thread / 32 && tick < block_->warp_synced[thread]);
  }
  bool PrecedesByFlag(uint32_t tick, uint32_t other, uint32_t thread) const {
    return tick <= block_->wave_published[WaveOf(other)] && tick < block_->wave_acquired[WaveOf(thread)];
  }
  bool PrecedesFromElsewhere(Stamp earlier) const;

  Step& step_;
  const int wave_shift_;
  BlockClocks* block_ = nullptr;
  std::vector<Turn> turns_;
  // For each block, the latest fence that a strong write has followed.
  std::unordered_map<uint64_t, uint32_t> released_;
  uint64_t grid_arrivals_ = 0;
  uint32_t grid_barrier_ = 0;
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_CHECK_ORDER_H_
