#include "toolchain/cpu/check/order.h"

namespace rules_hip::cpu {

void LaunchOrder::Enter(BlockClocks& block) {
  block_ = &block;
  if (turns_.empty() || turns_.back().block != block.index) turns_.push_back({Tick(), block.index});
}

void LaunchOrder::Synchronise(uint32_t wave, uint64_t lanes, SiteKind kind) {
  const uint32_t tick = Tick();
  const bool by_warp = kind == SiteKind::kWarpSync;
  if (!by_warp && lanes == ~uint64_t{0} >> (64 - (1 << wave_shift_))) {
    block_->wave_synced[wave] = tick;
    return;
  }
  uint32_t* synced = &(by_warp ? block_->warp_synced : block_->lanes_synced)[wave << wave_shift_];
  for (; lanes != 0; lanes &= lanes - 1) synced[__builtin_ctzll(lanes)] = tick;
}

void LaunchOrder::Publish(uint32_t thread) {
  block_->wave_published[WaveOf(thread)] = now;
  if (block_->fenced < block_->started) return;
  released_[block_->index] = block_->fenced;
  step_.released = true;
}

void LaunchOrder::ArriveAtGridBarrier(uint64_t block_count) {
  if (++grid_arrivals_ % block_count == 0) grid_barrier_ = Tick();
}

bool LaunchOrder::OtherReadersPrecede(Stamp read, uint32_t thread) const {
  const uint32_t tick = read.tick(), wave = WaveOf(thread);
  if (!IsOfThisBlock(tick) || tick < block_->barrier || tick < block_->wave_acquired[wave]) return true;
  if (read.Has(Stamp::kOtherWaves)) return false;
  return !read.Has(Stamp::kOtherLanes) || PrecedesInWave(tick, read.thread(), thread);
}

uint64_t LaunchOrder::BlockAt(uint32_t tick) const {
  return std::partition_point(turns_.begin() + 1, turns_.end(),
                              [&](const Turn& turn) { return turn.first_tick <= tick; })[-1]
      .block;
}

bool LaunchOrder::PrecedesFromElsewhere(Stamp earlier) const {
  const uint32_t tick = earlier.tick();
  const bool acquired = block_->acquired > std::max(tick, block_->started);
  // A flag needs no fence of its own: the last block to count itself may reset the counter.
  if (acquired && earlier.Has(Stamp::kStrong)) return true;
  if (!IsOfThisLaunch(tick)) {
    const Step* other = StepAt(tick);
    return other == nullptr || step_.before.Has(other->number) || (other->released && acquired);
  }
  if (tick < block_->grid_barrier) return true;
  if (!acquired) return false;
  const auto released = released_.find(BlockAt(tick));
  return released != released_.end() && tick < released->second;
}

}  // namespace rules_hip::cpu
