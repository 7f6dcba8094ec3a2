// The course of a launch: its blocks, barriers and shuffles.
#include "toolchain/cpu/check/kernel.h"

#include "toolchain/cpu/engine/report.h"
#include "toolchain/cpu/report/log.h"

namespace rules_hip::cpu {

KernelCheck* running_check;

KernelCheck::KernelCheck(const Launch& launch, const std::shared_ptr<Step>& step)
    : launch_(launch),
      step_(step),
      settled_(BeginStep(step)),
      order_(*step, launch.module->wave_size),
      shared_windows_(launch.kernel->code->shared_count + 1) {
  running_check = this;
}

KernelCheck::~KernelCheck() {
  for (Access* access : accesses_with_windows_) access->window = nullptr;
  running_check = nullptr;
}

// Every clock of the block that this object stood for before is now in the past, so none needs clearing.
void KernelCheck::Started(const Block& block) {
  BlockHistory& history = histories_[&block];
  const uint32_t* id = block.state().words + kBlockId;
  history.clocks.index = (uint64_t{id[2]} * launch_.grid.y + id[1]) * launch_.grid.x + id[0];
  history.clocks.started = history.clocks.barrier = Tick();
  history.shared_cells.resize(block.state().shared_extent / 4 + 1);
  history.bypassed.clear();
}

void KernelCheck::Entered(const Block& block) {
  block_ = &block;
  history_ = &histories_[&block];
  order_.Enter(history_->clocks);
  PlaceSharedWindows();
}

void KernelCheck::Resumed(uint32_t wave, uint64_t lanes, SiteKind kind) {
  first_thread_ = wave * launch_.module->wave_size;
  if (kind == SiteKind::kExchange || kind == SiteKind::kVote || kind == SiteKind::kSync ||
      kind == SiteKind::kWarpSync) {
    order_.Synchronise(wave, lanes, kind);
  }
}

void KernelCheck::ReachedBarrier() {
  const Site* sites = launch_.kernel->code->sites;
  const Site* barrier = nullptr;
  for (const Wave& wave : block_->waves()) {
    if (wave.at_barrier().empty()) continue;
    const Site* site = &sites[wave.at_barrier().front().site];
    if (barrier == nullptr) barrier = site;
    if (site != barrier &&
        IsNew(Fault::kBarrier, NumberOfPlace(barrier->place), NumberOfPlace(site->place))) {
      Found(Fault::kBarrier, {barrier->place, site->place},
            "the threads of " + NameOf(*block_) + " wait at different barriers:" + DescribeWaits(*block_));
    }
  }
  // A thread that has returned counts as having arrived, on every GPU. One that went round the barrier is a
  // mistake.
  std::vector<uint32_t> absent;
  const char* went_to = nullptr;
  for (const auto& [thread, write] : history_->bypassed[barrier->place]) {
    const auto& waiting = block_->waves()[order_.WaveOf(thread)].at_barrier();
    if (!waiting.empty() && (waiting.front().lanes >> thread % launch_.module->wave_size & 1) != 0) continue;
    absent.push_back(thread);
    went_to = write->place;
  }
  if (!absent.empty() && IsNew(Fault::kBarrier, NumberOfPlace(barrier->place))) {
    Found(Fault::kBarrier, {barrier->place},
          Format("threads %s of %s go round the barrier at %s, where the others wait, and on to %s.",
                 Ranges(absent).c_str(), NameOf(*block_).c_str(), barrier->place, went_to));
  }
  history_->bypassed.clear();
  history_->clocks.barrier = Tick();
  for (Window& window : shared_windows_) window.settled = now;
}

// A taint holds the shuffle's place, the lane that read, and the lane that took no part.
uint32_t KernelCheck::Shuffle(Access& shuffle, uint32_t lane, uint32_t source) {
  const BlockState& state = block_->state();
  source %= launch_.module->wave_size;
  if ((state.active >> source & 1) != 0) return state.offers[source];
  return 1u << 31 | PlaceOf(shuffle) << 12 | lane << 6 | source;
}

void KernelCheck::Use(Access& use, uint32_t lane, uint32_t taint) {
  const uint32_t place = taint >> 12 & (Stamp::kMostPlaces - 1);
  if (!IsNew(Fault::kShuffle, place)) return;
  Found(Fault::kShuffle, {PlaceNumbered(place)},
        Format("at %s, lane %u of a wave of %s shuffles a value from lane %u, which takes no part. It "
               "reaches what %s does at %s.",
               PlaceNumbered(place).c_str(), taint >> 6 & 63, NameOf(*block_).c_str(), taint & 63,
               NameOfThread(first_thread_ + lane).c_str(), use.place));
}

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

void rules_hip_cpu_check_fence() { running_check->Fence(); }

uint32_t rules_hip_cpu_check_shuffle(Access* shuffle, uint32_t lane, uint32_t source) {
  return running_check->Shuffle(*shuffle, lane, source);
}

void rules_hip_cpu_check_use(Access* use, uint32_t lane, uint32_t taint) {
  if (taint != 0) running_check->Use(*use, lane, taint);
}
