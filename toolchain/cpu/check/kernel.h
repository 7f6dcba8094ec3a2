// Checks every access, barrier and shuffle of one launch.
#ifndef RULES_HIP_TOOLCHAIN_CPU_CHECK_KERNEL_H_
#define RULES_HIP_TOOLCHAIN_CPU_CHECK_KERNEL_H_

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "toolchain/cpu/abi/check.h"
#include "toolchain/cpu/check/order.h"
#include "toolchain/cpu/engine/block.h"
#include "toolchain/cpu/engine/observer.h"

namespace rules_hip::cpu {

// Memory that a launch has been seen to use. Each instruction remembers the latest that it was in.
struct Window {
  void Cover(const char* start, size_t bytes) {
    base = start;
    size = bytes;
    first_word = WordOf(start);
    words = reinterpret_cast<uintptr_t>(start) % 4 == 0 ? bytes / 4 : 0;
  }

  const char* base = nullptr;
  size_t size = 0;
  size_t first_word = 0, words = 0;  // Its whole words, for the quick checks.
  Cell* cells = nullptr;             // For the word that holds `base`. Null where only the bounds matter.
  // A write before `born` was to an earlier block's memory, and any access before `settled` precedes the
  // running thread.
  uint32_t born = 1, settled = 0;
  std::shared_ptr<Region> region;  // Null for shared memory.
  std::shared_ptr<Cell> kept_cells;
  const char* name = nullptr;  // A shared variable's symbol.
};

// One exists at a time, on the thread that runs the launch.
class KernelCheck final : public Observer {
 public:
  KernelCheck(const Launch& launch, const std::shared_ptr<Step>& step);
  ~KernelCheck();

  void Started(const Block& block) override;
  void Entered(const Block& block) override;
  void Resumed(uint32_t wave, uint64_t lanes, SiteKind kind) override;
  void Paused() override {
    if (overwrite_) SettleOverwrite();
  }
  void ReachedBarrier() override;

  // What toolchain/cpu/abi/check.h's functions do.
  void ReadWord(Access& access, uint32_t lane, const char* address);
  void WriteWord(Access& access, uint32_t lane, const char* address);
  void Check(Access& access, uint32_t lane, const char* address, size_t size);
  void CheckLocal(Access& access, uint32_t lane, const char* address, size_t size, const char* variable,
                  size_t extent);
  void Fence() { order_.Fence(); }
  uint32_t Shuffle(Access& shuffle, uint32_t lane, uint32_t source);
  void Use(Access& use, uint32_t lane, uint32_t taint);

 private:
  // An access that a thread is about to make.
  struct Attempt {
    Access& access;
    AccessKind kind;
    uint32_t thread;
    const char* address;
    size_t size;
  };

  struct BlockHistory {
    BlockClocks clocks;
    std::vector<Cell> shared_cells;
    // The threads that have gone round a barrier since the block last passed one, by that barrier's place.
    std::map<const char*, std::map<uint32_t, const Access*>> bypassed;
  };

  // Two writes race only if their values differ, which is known once the second is made.
  struct Overwrite {
    Attempt attempt;
    const Window* window;
    Stamp earlier;
    std::string old_bytes;
  };

  // windows.cc
  Window* WindowOf(const Attempt& attempt);
  Window* FindWindow(const Attempt& attempt);
  void PlaceSharedWindows();
  [[noreturn]] void Stop(const Attempt& attempt, const std::string& why);
  void ReportStray(const Attempt& attempt, const Window* nearest);
  std::string DescribeAddress(const char* address, const Window& window) const;

  // accesses.cc
  void Visit(const Attempt& attempt, Window& window);
  void Read(const Attempt& attempt, const Window& window, Cell& cell, Stamp stamp);
  void ReadSlowly(Access& access, const Window& window, Cell& cell, Stamp stamp, const char* address);
  void Write(const Attempt& attempt, const Window& window, Cell& cell, Stamp stamp);
  bool Conflicts(const Window& window, Stamp earlier, Stamp stamp) const;
  void SettleOverwrite();
  void NoteStrongAccess(const Attempt& attempt);

  // findings.cc
  bool IsNew(Fault fault, uint32_t place, uint32_t other_place = 0);
  void Found(Fault fault, const Attempt& attempt, const std::string& rest,
             std::vector<std::string> places = {});
  void Found(Fault fault, const std::vector<std::string>& places, const std::string& text) const;
  void ReportRace(const Attempt& attempt, const Window& window, Stamp earlier, bool earlier_writes);
  std::string NameOfThread(uint32_t thread) const;
  std::string NameOfBlock(uint64_t index) const;
  static uint32_t PlaceOf(Access& access);

  const Launch& launch_;
  const std::shared_ptr<Step> step_;
  const uint32_t settled_;
  LaunchOrder order_;

  const Block* block_ = nullptr;
  BlockHistory* history_ = nullptr;
  uint32_t first_thread_ = 0;  // Of the wave that is running.
  std::map<const Block*, BlockHistory> histories_;

  std::vector<Window> shared_windows_;  // The dynamic part is the last.
  std::map<const Region*, Window> windows_;
  std::vector<Access*> accesses_with_windows_;
  std::optional<Overwrite> overwrite_;
  std::set<std::tuple<Fault, uint32_t, uint32_t>> found_;
};

// The one that exists.
extern KernelCheck* running_check;

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_CHECK_KERNEL_H_
