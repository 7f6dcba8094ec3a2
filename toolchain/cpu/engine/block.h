// One block of a launch, from its start to its end. The object is used again for later blocks.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ENGINE_BLOCK_H_
#define RULES_HIP_TOOLCHAIN_CPU_ENGINE_BLOCK_H_

#include <algorithm>
#include <cstdint>
#include <memory>
#include <random>
#include <vector>

#include "toolchain/cpu/abi/execution.h"
#include "toolchain/cpu/engine/fiber.h"
#include "toolchain/cpu/engine/job.h"
#include "toolchain/cpu/engine/mapping.h"
#include "toolchain/cpu/engine/wave.h"

// The state of the block that this thread is running, through which threaded kernels read their facts.
// With the faster initial-exec model, dlopen would find no room for the runtime's thread-locals.
extern "C" [[gnu::visibility("default")]] __thread rules_hip::cpu::BlockState* rules_hip_cpu_block;

namespace rules_hip::cpu {

// BlockState is a base so that the engine's services can get from rules_hip_cpu_block to the rest.
class Block : private BlockState {
 public:
  // Null outside a kernel.
  static Block* Current() { return static_cast<Block*>(rules_hip_cpu_block); }

  // Sets up all that is the same for each block of the job.
  void Prepare(Job& job);
  void Start(uint64_t index);

  enum class Progress {
    kFinished,
    kPolling,  // It has long been in a loop that reads what others write, and sees new values.
    kPaused,   // It got further, and now waits.
    kStalled,  // It only waited, or the job has failed.
  };
  Progress Advance();

  // What a running lane asks for.
  void Offer(uint32_t value) { wave_->state()->offered[words[kLane]] = value; }
  void Ask(uint32_t lane) { wave_->state()->asked[words[kLane]] = lane; }
  void Wait(uint32_t site);
  CallPath& call_path() { return paths_[thread_]; }
  void Observe(uint64_t value) { wave_->Observe(value); }
  bool HoldsLocalsAt(const void* address) const;
  // Leaves the running lane's stack for good, if it has its own. The job must have failed.
  void AbandonLane();

  Job& job() const { return *job_; }
  const BlockState& state() const { return *this; }
  // With the room around its variables, where an access does no harm.
  const Mapping& shared_memory() const { return shared_; }
  const std::vector<Wave>& waves() const { return waves_; }

 private:
  enum class WaveStop { kFinished, kAtBarrier, kYielded, kSpinning, kStepped };
  struct Coordinates {
    uint16_t x, y, z;
  };

  void DescribeLaunch();
  void LayOutSharedMemory();
  Progress RunRows();
  bool IsInStep() const;
  void RunInStep();
  uint32_t CommonSite() const;
  WaveStop RunRound();
  WaveStop RunWave(uint32_t index);
  WaveState* Enter(uint32_t wave, uint64_t lanes, SiteKind kind);
  void Resume(uint32_t wave, const Group& group);
  void Exchange(const WaveState& state);
  uint32_t Select(uint32_t wave, uint32_t lane);
  uint32_t LanesOf(uint32_t wave) const { return std::min(wave_size_, thread_count_ - wave * wave_size_); }
  static void RunLanes();

  Job* job_ = nullptr;
  Observer* observer_ = nullptr;
  const KernelCode* code_ = nullptr;
  uint32_t wave_size_ = 0, thread_count_ = 0;
  size_t wave_bytes_ = 0, local_bytes_ = 0;
  // The wave that is running, and its first thread that is.
  Wave* wave_ = nullptr;
  uint32_t thread_ = 0;
  bool progressed_ = false, abandoned_ = false;
  // Whether nothing watches or shuffles the waves, and whether the kernel cannot tell them apart either.
  bool may_go_in_step_ = false, by_rows_ = false;
  std::vector<Wave> waves_;
  std::vector<uint32_t> wave_order_;
  std::vector<Coordinates> coordinates_;
  std::minstd_rand random_;
  Mapping shared_, wave_memory_, locals_, matrices_;
  // For a threaded kernel that waits, by thread.
  bool uses_fibers_ = false;
  std::vector<std::unique_ptr<Fiber>> fibers_;
  std::vector<CallPath> paths_;
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ENGINE_BLOCK_H_
