#include "toolchain/cpu/engine/worker.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <thread>
#include <vector>

#include "toolchain/cpu/engine/block.h"
#include "toolchain/cpu/engine/report.h"
#include "toolchain/cpu/engine/settings.h"
#include "toolchain/cpu/engine/signals.h"

namespace rules_hip::cpu {
namespace {

using Clock = std::chrono::steady_clock;

// A worker runs one block at a time to its end. It starts a second only if the first waits for another block,
// so memory grows with the grid only as far as a kernel's blocks depend on each other.
class Worker {
 public:
  void Work(Job& job);

  FaultTrap trap;
  const void* stack_top = nullptr;

 private:
  void RunBlocks();
  bool Admit();
  void SetBusy(bool busy);
  void Idle();

  Job* job_ = nullptr;
  Job::Range turns_;
  // The first `resident_` are running, and the first `prepared_` know the job.
  std::vector<std::unique_ptr<Block>> blocks_;
  size_t resident_ = 0, prepared_ = 0;
  bool busy_ = false;
  // Since when no worker has been busy, and the job's count of wakings then.
  Clock::time_point quiet_since_;
  uint64_t wakings_seen_ = 0;
  unsigned idle_passes_ = 0;
};

thread_local Worker worker;

void Worker::Work(Job& job) {
  job_ = &job;
  turns_ = {};
  resident_ = prepared_ = 0;
  stack_top = __builtin_frame_address(0);
  SetBusy(true);
  try {
    if (const std::optional<Crash> crash =
            trap.Run([](void* self) { static_cast<Worker*>(self)->RunBlocks(); }, this)) {
      const std::string place = crash->stack.Place();
      job.Fail(crash->fault,
               "failed at " + place + " in " + NameOf(*Block::Current()) + ": " + crash->description, place);
    }
  } catch (const std::bad_alloc&) {
    job.Fail(Fault::kUnimplemented, "needs more memory for its threads than the host has");
  }
  rules_hip_cpu_block = nullptr;
  for (size_t i = 0; job.stalled && i < resident_; ++i)
    job.AddWaits(NameOf(*blocks_[i]), DescribeWaits(*blocks_[i]));
  SetBusy(false);
  // After a failure, lanes are left half way.
  blocks_.resize(job.failed() ? 0 : std::min<size_t>(blocks_.size(), 1));
}

void Worker::RunBlocks() {
  while (!job_->failed() && (resident_ > 0 || Admit())) {
    bool progressed = false, polling = false;
    for (size_t i = 0; i < resident_ && !job_->failed();) {
      const Block::Progress progress = blocks_[i]->Advance();
      progressed |= progress != Block::Progress::kStalled;
      polling |= progress == Block::Progress::kPolling;
      if (progress == Block::Progress::kFinished) {
        std::rotate(blocks_.begin() + i, blocks_.begin() + i + 1, blocks_.begin() + resident_--);
      } else {
        ++i;
      }
    }
    if (job_->failed()) return;
    SetBusy(progressed);
    // While another worker is busy, it may be about to do what this one waits for.
    const bool needs_new_block = polling || job_->launch.cooperative || job_->busy_workers == 0;
    if (needs_new_block && Admit()) {
      // Every block gets a turn after each admission, so a grid whose blocks all wait is let in by doubling.
      for (size_t more = resident_ / 2; more > 0 && Admit();) --more;
      continue;
    }
    if (!progressed) Idle();
  }
}

bool Worker::Admit() {
  if (resident_ == job_->launch.resident_blocks) return false;
  if (turns_.begin == turns_.end) turns_ = job_->Claim();
  if (turns_.begin == turns_.end) return false;
  if (resident_ == blocks_.size()) blocks_.push_back(std::make_unique<Block>());
  if (resident_ == prepared_) blocks_[prepared_++]->Prepare(*job_);
  blocks_[resident_++]->Start(job_->BlockAt(turns_.begin++));
  SetBusy(true);
  return true;
}

void Worker::SetBusy(bool busy) {
  if (busy == busy_) return;
  busy_ = busy;
  idle_passes_ = 0;
  job_->busy_workers += busy ? 1 : -1;
  if (busy) ++job_->wakings;
}

// The host may still write what the blocks wait for, so only time tells a deadlock.
void Worker::Idle() {
  const Clock::time_point now = Clock::now();
  if (idle_passes_++ == 0 || job_->busy_workers > 0 || wakings_seen_ != job_->wakings) {
    quiet_since_ = now;
    wakings_seen_ = job_->wakings;
  }
  const std::chrono::seconds limit = Settings::Get().deadlock_after;
  if (now - quiet_since_ >= limit) {
    std::string what =
        "is deadlocked: its threads have only waited for " + std::to_string(limit.count()) + " s.";
    job_->stalled = true;
    if (!job_->AllClaimed()) what += " Some blocks cannot start until others end, as on a GPU that is full.";
    job_->Fail(Fault::kDeadlock, what);
  } else if (idle_passes_ < 100) {
    std::this_thread::yield();
  } else {
    std::this_thread::sleep_for(std::chrono::microseconds(std::min(idle_passes_, 1000u)));
  }
}

}  // namespace

void Work(Job& job) { worker.Work(job); }

void LeaveKernel() {
  Block::Current()->AbandonLane();
  worker.trap.Leave();
}

bool IsPrivate(const void* address) {
  const Block& block = *Block::Current();
  const KernelCode& code = *block.job().launch.kernel->code;
  const bool on_workers_stack = !(code.threaded && code.waits);
  return block.HoldsLocalsAt(address) ||
         (on_workers_stack && std::less<>()(__builtin_frame_address(0), address) &&
          std::less<>()(address, worker.stack_top));
}

bool IsBlocksOwn(const void* address) {
  const Block& block = *Block::Current();
  return IsPrivate(address) || block.shared_memory().Contains(address) ||
         InArguments(block.job().launch, address) ||
         (address >= &block.state() && address < &block.state() + 1) ||
         address == block.state().grid_arrivals;
}

}  // namespace rules_hip::cpu
