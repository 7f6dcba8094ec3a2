#include "toolchain/cpu/engine/block.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "toolchain/cpu/engine/observer.h"
#include "toolchain/cpu/engine/report.h"
#include "toolchain/cpu/memory/region.h"
#include "toolchain/cpu/memory/sanitizer.h"

__thread rules_hip::cpu::BlockState* rules_hip_cpu_block;

namespace rules_hip::cpu {
namespace {

constexpr size_t kAlignment = 256;
// A GPU ignores accesses past the end of shared memory, and kernels read there and discard the result.
constexpr size_t kSharedSlack = 64 << 10;
// Rounds of all the waves after which a block that polls lets the worker's other blocks run.
constexpr int kIdleRounds = 8, kPollingRounds = 1 << 14;

size_t AlignUp(size_t n) { return (n + kAlignment - 1) / kAlignment * kAlignment; }
uint64_t LowLanes(uint32_t count) { return count == 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1; }

template <typename T>
void Put(uint8_t* bytes, size_t offset, T value) {
  std::memcpy(bytes + offset, &value, sizeof value);
}

}  // namespace

void Block::Prepare(Job& job) {
  job_ = &job;
  observer_ = job.launch.observer;
  const Extent& shape = job.launch.block;
  code_ = job.launch.kernel->code;
  wave_size_ = job.launch.module->wave_size;
  thread_count_ = shape.x * shape.y * shape.z;
  coordinates_.clear();
  for (uint16_t z = 0; z < shape.z; ++z) {
    for (uint16_t y = 0; y < shape.y; ++y) {
      for (uint16_t x = 0; x < shape.x; ++x) coordinates_.push_back({x, y, z});
    }
  }
  waves_.resize((thread_count_ + wave_size_ - 1) / wave_size_);
  wave_order_.resize(waves_.size());
  std::iota(wave_order_.begin(), wave_order_.end(), 0);
  wave_bytes_ = AlignUp(sizeof(WaveState) + code_->slot_bytes);
  local_bytes_ = AlignUp(code_->local_bytes);
  wave_memory_.Reserve(wave_bytes_ * waves_.size());
  locals_.Reserve(local_bytes_ * waves_.size());
  uses_fibers_ = code_->threaded && code_->waits;
  if (uses_fibers_) {
    while (fibers_.size() < thread_count_) fibers_.push_back(std::make_unique<Fiber>(RunLanes));
    paths_.resize(fibers_.size());
  }
  LayOutSharedMemory();
  DescribeLaunch();
}

void Block::LayOutSharedMemory() {
  // The extra steps leave a red zone before the dynamic part.
  const size_t dynamic_offset = AlignUp(code_->shared_extent) * (observer_ != nullptr ? 2 : 1) + kAlignment;
  shared_extent = dynamic_offset + job_->launch.dynamic_shared_bytes;
  shared_.Reserve(AlignUp(shared_extent + kSharedSlack));
  pointers[kShared] = shared_.data();
  pointers[kDynamicShared] = shared_.data() + dynamic_offset;
  Forbid(shared_.data(), shared_.size());
  for (uint32_t i = 0; i < code_->shared_count; ++i)
    Allow(shared_.data() + code_->shared[i].offset, code_->shared[i].size);
  Allow(pointers[kDynamicShared], job_->launch.dynamic_shared_bytes);
}

void Block::DescribeLaunch() {
  const Launch& launch = job_->launch;
  pointers[kBlock] = static_cast<BlockState*>(this);
  pointers[kArguments] = const_cast<void**>(launch.arguments);
  static_shared_bytes = launch.kernel->static_shared_bytes;
  grid_arrivals = launch.cooperative ? &job_->grid_arrivals : nullptr;
  const uint32_t block[] = {launch.block.x, launch.block.y, launch.block.z};
  const uint32_t grid[] = {launch.grid.x, launch.grid.y, launch.grid.z};
  // The offsets are those of hsa_kernel_dispatch_packet_t, and of the hidden arguments of code object 5.
  constexpr uint16_t kDimensions = 3;
  Put(dispatch_packet, 2, kDimensions);
  Put(dispatch_packet, 28, static_shared_bytes + launch.dynamic_shared_bytes);
  Put(implicit_arguments, 64, kDimensions);
  Put(implicit_arguments, 120, launch.dynamic_shared_bytes);
  for (size_t i = 0; i < kDimensions; ++i) {
    words[kBlockDim + i] = block[i];
    words[kGridDim + i] = grid[i];
    Put<uint16_t>(dispatch_packet, 4 + 2 * i, block[i]);
    Put(dispatch_packet, 12 + 4 * i, grid[i] * block[i]);
    Put(implicit_arguments, 4 * i, grid[i]);
    Put<uint16_t>(implicit_arguments, 12 + 2 * i, block[i]);
  }
}

void Block::Start(uint64_t index) {
  const Launch& launch = job_->launch;
  // Dividing is a large part of the cost of a small block.
  const uint64_t row = index < launch.grid.x ? 0 : index / launch.grid.x;
  const uint64_t plane = row < launch.grid.y ? 0 : row / launch.grid.y;
  words[kBlockId] = index - row * launch.grid.x;
  words[kBlockId + 1] = row - plane * launch.grid.y;
  words[kBlockId + 2] = plane;
  for (uint32_t i = 0; i < code_->shared_count; ++i) {
    std::memset(shared_.data() + code_->shared[i].offset, kPoisonByte, code_->shared[i].size);
  }
  std::memset(pointers[kDynamicShared], kPoisonByte, launch.dynamic_shared_bytes);
  for (uint32_t i = 0; i < waves_.size(); ++i) {
    const uint32_t first = i * wave_size_;
    waves_[i].Start(*code_, reinterpret_cast<WaveState*>(wave_memory_.data() + i * wave_bytes_),
                    uses_fibers_ ? &paths_[first] : nullptr,
                    LowLanes(std::min(wave_size_, thread_count_ - first)));
  }
  if (job_->seed != 0) {
    std::seed_seq seeds = {job_->seed, job_->seed >> 32, index};
    random_.seed(seeds);
    std::iota(wave_order_.begin(), wave_order_.end(), 0);
  }
  if (observer_ != nullptr) observer_->Started(*this);
}

Block::Progress Block::Advance() {
  rules_hip_cpu_block = this;
  if (observer_ != nullptr) observer_->Entered(*this);
  bool ever_progressed = false;
  for (int idle_rounds = 0, polling_rounds = 0;;) {
    if (job_->seed != 0) std::shuffle(wave_order_.begin(), wave_order_.end(), random_);
    progressed_ = false;
    const WaveStop most_active = RunRound();
    if (job_->failed()) return Progress::kStalled;
    if (most_active == WaveStop::kFinished) return Progress::kFinished;
    ever_progressed |= progressed_;
    if (progressed_) idle_rounds = 0;
    if (most_active == WaveStop::kAtBarrier) {
      if (observer_ != nullptr) observer_->ReachedBarrier();
      for (Wave& wave : waves_) wave.PassBarrier();
    } else if (most_active == WaveStop::kSpinning) {
      if (++idle_rounds > kIdleRounds) return ever_progressed ? Progress::kPaused : Progress::kStalled;
      if (++polling_rounds > kPollingRounds) return Progress::kPolling;
    }
  }
}

// Gives each wave a turn. With no seed they take it together, a site at a time, since on a GPU no wave gets
// far ahead of the others. Many programs have a race that only this hides; a seed is there to show it.
Block::WaveStop Block::RunRound() {
  WaveStop most_active = WaveStop::kFinished;
  const auto ends_turn = [&](uint32_t wave) {
    const WaveStop stop = RunWave(wave);
    if (stop != WaveStop::kStepped) most_active = std::max(most_active, stop);
    return stop != WaveStop::kStepped;
  };
  for (const uint32_t wave : wave_order_) {
    if (!ends_turn(wave)) unfinished_turns_.push_back(wave);
  }
  while (!unfinished_turns_.empty()) {
    unfinished_turns_.erase(std::remove_if(unfinished_turns_.begin(), unfinished_turns_.end(), ends_turn),
                            unfinished_turns_.end());
  }
  return most_active;
}

Block::WaveStop Block::RunWave(uint32_t index) {
  Wave& wave = waves_[index];
  while (!wave.ready().empty() && !abandoned_) {
    if (code_->sites[wave.ready().back().site].kind == SiteKind::kSpin && !wave.has_yielded) {
      wave.has_yielded = true;
      progressed_ |= wave.SawSomethingNew();
      return WaveStop::kSpinning;
    }
    const Group group = wave.TakeEarliest();
    Resume(index, group);
    if (observer_ != nullptr && !abandoned_) observer_->Paused();
    if (!code_->waits || abandoned_) return WaveStop::kFinished;
    progressed_ |= wave.Regroup(group.lanes);
    if (job_->seed == 0 && !wave.ready().empty()) return WaveStop::kStepped;
    if (job_->seed != 0 && random_() % 4 == 0) return WaveStop::kYielded;
  }
  if (wave.at_barrier().size() > 1 && !job_->failed()) {
    job_->Fail(Fault::kDeadlock, "is deadlocked: the lanes of one wave wait at different barriers.");
    job_->AddWaits(NameOf(*this), DescribeWaits(*this));
  }
  return wave.at_barrier().empty() ? WaveStop::kFinished : WaveStop::kAtBarrier;
}

void Block::Resume(uint32_t wave, const Group& group) {
  wave_ = &waves_[wave];
  WaveState* state = wave_->state();
  const Site& site = code_->sites[group.site];
  pointers[kLocals] = locals_.data() + wave * local_bytes_;
  active = group.lanes;
  if (observer_ != nullptr) observer_->Resumed(wave, group.lanes, site.kind);
  if (site.kind == SiteKind::kVote) {
    votes = group.lanes & ~LanesWith(state->offered, 0);
  } else if (site.kind == SiteKind::kExchange) {
    std::memcpy(offers, state->offered, sizeof offers);
    for (uint64_t rest = ~group.lanes & LowLanes(wave_size_); rest != 0; rest &= rest - 1)
      offers[__builtin_ctzll(rest)] = 0;
  }
  for (uint64_t rest = group.lanes; rest != 0;) {
    const uint32_t lane = __builtin_ctzll(rest), left_in_row = Select(wave, lane);
    uint32_t count = 1;
    if (uses_fibers_) {
      fibers_[thread_]->Resume();
      if (abandoned_) return;
    } else {
      const uint64_t gaps = ~(rest >> lane);
      if (!code_->threaded) count = std::min<uint32_t>(left_in_row, gaps == 0 ? 64 : __builtin_ctzll(gaps));
      site.resume(this, state, count);
    }
    rest ^= LowLanes(count) << lane;
  }
}

// Makes a lane the current one, and returns the number of threads from it to the end of its row.
inline uint32_t Block::Select(uint32_t wave, uint32_t lane) {
  thread_ = wave * wave_size_ + lane;
  const Coordinates at = coordinates_[thread_];
  words[kLane] = lane;
  words[kThreadX] = at.x;
  words[kThreadY] = at.y;
  words[kThreadZ] = at.z;
  return words[kBlockDim] - at.x;
}

// A fiber serves the same thread of one block after another.
void Block::RunLanes() {
  for (Block* block = Current();;) {
    const KernelCode& code = *block->code_;
    code.sites[code.entry].resume(block, block->wave_->state(), 1);
    block->Wait(kFinished);
  }
}

void Block::Wait(uint32_t site) {
  wave_->state()->next[words[kLane]] = site;
  fibers_[thread_]->Suspend();
}

void Block::AbandonLane() {
  abandoned_ = true;
  if (uses_fibers_) Wait(kFinished);
}

bool Block::HoldsLocalsAt(const void* address) const {
  return locals_.Contains(address) || (uses_fibers_ && fibers_[thread_]->stack().Contains(address));
}

}  // namespace rules_hip::cpu
