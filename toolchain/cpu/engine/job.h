// What the workers of one launch share.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ENGINE_JOB_H_
#define RULES_HIP_TOOLCHAIN_CPU_ENGINE_JOB_H_

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "toolchain/cpu/engine/engine.h"

namespace rules_hip::cpu {

class Job {
 public:
  explicit Job(const Launch& launch);

  struct Range {
    uint64_t begin = 0, end = 0;
  };
  // Hands out the next few turns; none when all are taken.
  Range Claim();
  bool AllClaimed() const { return next_turn_.load(std::memory_order_relaxed) >= block_count; }
  // The linear index of the block whose turn it is.
  uint64_t BlockAt(uint64_t turn) const;

  // Keeps the first failure. `what` continues the sentence "kernel NAME ".
  void Fail(Fault fault, const std::string& what, const std::string& place = "");
  bool failed() const { return failed_.load(std::memory_order_relaxed); }
  // Adds to the failure's message where one block's threads wait, unless another's wait in the same way.
  void AddWaits(const std::string& block, const std::string& waits);
  // Reports the failure, if there was one.
  std::optional<Fault> Conclude();

  const Launch& launch;
  const uint64_t block_count;
  // Differs from launch to launch; 0 unless a seed is set.
  const uint64_t seed;
  uint64_t grid_arrivals = 0;
  // The workers that have something to do besides waiting, and how often one has joined them.
  std::atomic<int> busy_workers = 0;
  std::atomic<uint64_t> wakings = 0;
  // Set before the job fails because all of them only wait.
  std::atomic<bool> stalled = false;

 private:
  const uint64_t turns_per_claim_;
  std::atomic<uint64_t> next_turn_ = 0;
  std::vector<uint8_t> whole_window_, last_window_;
  std::atomic<bool> failed_ = false;
  Fault fault_{};
  std::string what_, place_;
  std::mutex waits_mutex_;
  std::map<std::string, std::string> blocks_by_waits_;
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_ENGINE_JOB_H_
