#include "toolchain/cpu/engine/block.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "toolchain/cpu/engine/observer.h"
#include "toolchain/cpu/engine/report.h"
#include "toolchain/cpu/memory/arena.h"
#include "toolchain/cpu/memory/region.h"
#include "toolchain/cpu/memory/sanitizer.h"

__thread rules_hip::cpu::BlockState* rules_hip_cpu_block;

namespace rules_hip::cpu {
namespace {

constexpr size_t kAlignment = 256;
constexpr size_t kMostWaves = 1024 / 32;
// A GPU ignores accesses past the end of shared memory, and kernels read there and discard the result.
constexpr size_t kSharedSlack = 64 << 10;
// Rounds of all the waves after which a block that polls lets the worker's other blocks run.
constexpr int kIdleRounds = 8, kPollingRounds = 1 << 14;

size_t AlignUp(size_t n) { return RoundUp(n, kAlignment); }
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
  matrices_.Reserve(kMatrixBytes * kMaxWaveSize * waves_.size());
  uses_fibers_ = code_->threaded && code_->waits;
  if (uses_fibers_) {
    while (fibers_.size() < thread_count_) fibers_.push_back(std::make_unique<Fiber>(RunLanes));
    paths_.resize(fibers_.size());
  }
  may_go_in_step_ = !code_->threaded && observer_ == nullptr && job.seed == 0;
  by_rows_ = may_go_in_step_ && code_->ignores_waves;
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
  if (launch.dynamic_shared_bytes != 0)
    std::memset(pointers[kDynamicShared], kPoisonByte, launch.dynamic_shared_bytes);
  if (by_rows_) return;
  for (uint32_t i = 0; i < waves_.size(); ++i) {
    const uint32_t first = i * wave_size_;
    waves_[i].Start(*code_, reinterpret_cast<WaveState*>(wave_memory_.data() + i * wave_bytes_),
                    uses_fibers_ ? &paths_[first] : nullptr, LowLanes(LanesOf(i)));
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
  if (by_rows_) return RunRows();
  if (observer_ != nullptr) observer_->Entered(*this);
  bool ever_progressed = false;
  for (int idle_rounds = 0, polling_rounds = 0;;) {
    if (job_->seed != 0) std::shuffle(wave_order_.begin(), wave_order_.end(), random_);
    progressed_ = false;
    if (may_go_in_step_ && IsInStep()) RunInStep();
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

Block::Progress Block::RunRows() {
  wave_ = &waves_[0];
  for (uint32_t thread = 0; thread < thread_count_;) {
    thread += code_->sites[code_->entry].resume(this, nullptr, Select(0, thread));
  }
  return Progress::kFinished;
}

bool Block::IsInStep() const {
  for (uint32_t i = 0; i < waves_.size(); ++i) {
    const std::vector<Group>& ready = waves_[i].ready();
    if (ready.empty() || ready[0].lanes != LowLanes(LanesOf(i))) return false;
    if (ready[0].site != waves_[0].ready()[0].site) return false;
  }
  return code_->sites[waves_[0].ready()[0].site].kind != SiteKind::kSpin;
}

// Does what RunRound would, without keeping track of lanes, for as long as all threads go the same way.
void Block::RunInStep() {
  const uint32_t wave_count = waves_.size();
  uint32_t next = waves_[0].ready()[0].site;
  do {
    const Site site = code_->sites[next];
    for (uint32_t wave = 0; wave < wave_count; ++wave) {
      const uint32_t lanes = LanesOf(wave);
      WaveState* const state = Enter(wave, LowLanes(lanes), site.kind);
      for (uint32_t lane = 0; lane < lanes;) {
        lane += site.resume(this, state, std::min(Select(wave, lane), lanes - lane));
      }
    }
    next = site.next == kUnknown ? CommonSite() : site.next;
  } while (next < kUnknown && code_->sites[next].kind != SiteKind::kSpin && !job_->failed());
  for (Wave& wave : waves_) progressed_ |= wave.Regroup(wave.TakeEarliest().lanes, next);
}

// Returns the site that all threads have just reached, or kUnknown.
uint32_t Block::CommonSite() const {
  const uint32_t site = waves_[0].state()->next[0];
  for (uint32_t i = 0; i < waves_.size(); ++i) {
    if (LowLanes(LanesOf(i)) & ~LanesWith(waves_[i].state()->next, site)) return kUnknown;
  }
  return site;
}

// Gives each wave a turn. With no seed they take it together, a site at a time, since on a GPU no wave gets
// far ahead of the others. Many programs have a race that only this hides; a seed is there to show it.
Block::WaveStop Block::RunRound() {
  WaveStop most_active = WaveStop::kFinished;
  std::array<uint8_t, kMostWaves> turns;
  size_t count = std::copy(wave_order_.begin(), wave_order_.end(), turns.begin()) - turns.begin();
  while (count > 0) {
    size_t unfinished = 0;
    for (size_t i = 0; i < count; ++i) {
      if (const WaveStop stop = RunWave(turns[i]); stop == WaveStop::kStepped) {
        turns[unfinished++] = turns[i];
      } else {
        most_active = std::max(most_active, stop);
      }
    }
    count = unfinished;
  }
  return most_active;
}

inline Block::WaveStop Block::RunWave(uint32_t index) {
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
    progressed_ |= wave.Regroup(group.lanes, code_->sites[group.site].next);
    if (job_->seed == 0 && !wave.ready().empty()) return WaveStop::kStepped;
    if (job_->seed != 0 && random_() % 4 == 0) return WaveStop::kYielded;
  }
  if (wave.at_barrier().size() > 1 && !job_->failed()) {
    job_->Fail(Fault::kDeadlock, "is deadlocked: the lanes of one wave wait at different barriers.");
    job_->AddWaits(NameOf(*this), DescribeWaits(*this));
  }
  return wave.at_barrier().empty() ? WaveStop::kFinished : WaveStop::kAtBarrier;
}

// Makes a wave the current one, and shows its lanes what they have waited for.
inline WaveState* Block::Enter(uint32_t wave, uint64_t lanes, SiteKind kind) {
  wave_ = &waves_[wave];
  WaveState* state = wave_->state();
  pointers[kLocals] = locals_.data() + wave * local_bytes_;
  pointers[kMatrices] = matrices_.data() + wave * kMatrixBytes * kMaxWaveSize;
  active = lanes;
  if (kind == SiteKind::kVote) {
    votes = lanes & ~LanesWith(state->offered, 0);
  } else if (kind == SiteKind::kExchange) {
    Exchange(*state);
  }
  return state;
}

inline void Block::Resume(uint32_t wave, const Group& group) {
  const Site& site = code_->sites[group.site];
  WaveState* state = Enter(wave, group.lanes, site.kind);
  if (observer_ != nullptr) observer_->Resumed(wave, group.lanes, site.kind);
  for (uint64_t rest = group.lanes; rest != 0;) {
    const uint32_t lane = __builtin_ctzll(rest), left_in_row = Select(wave, lane);
    uint32_t count = 1;
    if (uses_fibers_) {
      fibers_[thread_]->Resume();
      if (abandoned_) return;
    } else {
      const uint64_t gaps = ~(rest >> lane);
      if (!code_->threaded) count = std::min<uint32_t>(left_in_row, gaps == 0 ? 64 : __builtin_ctzll(gaps));
      count = site.resume(this, state, count);
    }
    rest ^= LowLanes(count) << lane;
  }
}

// One loop here is faster than a gather in each region, and is compiled once.
void Block::Exchange(const WaveState& state) {
  std::memcpy(offers, state.offered, sizeof offers);
  for (uint64_t rest = ~active & LowLanes(wave_size_); rest != 0; rest &= rest - 1)
    offers[__builtin_ctzll(rest)] = 0;
  for (size_t first = 0, end = wave_size_; first < end; first += 16) {
#pragma GCC unroll 16
    for (size_t i = 0; i < 16; ++i) received[first + i] = offers[state.asked[first + i] % kMaxWaveSize];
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
