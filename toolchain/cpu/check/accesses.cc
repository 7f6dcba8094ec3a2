// Compares each access of a kernel with the history of its words.
#include <cstring>

#include "toolchain/cpu/check/kernel.h"
#include "toolchain/cpu/check/ranges.h"
#include "toolchain/cpu/report/log.h"

namespace rules_hip::cpu {
namespace {

// Null unless the address is that of an aligned word in the window.
inline Cell* CellOfWord(const Window* window, const Access& access, const char* address) {
  if (window == nullptr) return nullptr;
  const size_t word = WordOf(address) - window->first_word;
  const bool aligned = (reinterpret_cast<uintptr_t>(address) & (access.alignment - 1)) == 0;
  return aligned && word < window->words ? window->cells + word : nullptr;
}

bool IsStrong(AccessKind kind) { return kind != AccessKind::kRead && kind != AccessKind::kWrite; }

}  // namespace

inline bool KernelCheck::Conflicts(const Window& window, Stamp earlier, Stamp stamp) const {
  return earlier.tick() >= window.settled && (earlier.bytes() & stamp.bytes()) != 0 &&
         !order_.Precedes(earlier, stamp.thread());
}

// For plain reads and all strong accesses. Of several side by side, the cell keeps the one that the fewest
// writers can follow.
inline void KernelCheck::Read(const Attempt& attempt, const Window& window, Cell& cell, Stamp stamp) {
  if (Conflicts(window, cell.write, stamp) && !cell.write.Has(Stamp::kSameAsOthers))
    ReportRace(attempt, window, cell.write, true);
  const Stamp other = cell.shared;
  if (!Conflicts(window, other, stamp)) {
    // The thread's own read does not stand for the others that it was beside.
    if (other.tick() < window.settled || order_.OtherReadersPrecede(other, stamp.thread()) ||
        other.bytes() != stamp.bytes())
      cell.shared = stamp;
    return;
  }
  if (other.Has(Stamp::kStrong) != stamp.Has(Stamp::kStrong) &&
      (other.Has(Stamp::kModifies) || stamp.Has(Stamp::kModifies))) {
    ReportRace(attempt, window, other, other.Has(Stamp::kModifies));
  }
  const bool tells_more = stamp.Has(Stamp::kModifies) && !other.Has(Stamp::kModifies);
  const bool tells_less = other.Has(Stamp::kModifies) && !stamp.Has(Stamp::kModifies);
  if (tells_more) {
    cell.shared = stamp;
  } else if (tells_less || other.Has(Stamp::kOtherWaves) || !order_.IsOfThisBlock(other.tick())) {
    return;
  } else if (order_.WaveOf(other.thread()) != order_.WaveOf(stamp.thread())) {
    cell.shared = stamp.With(Stamp::kOtherWaves);
  } else {
    cell.shared = stamp.With(Stamp::kOtherLanes);
  }
}

inline void KernelCheck::Write(const Attempt& attempt, const Window& window, Cell& cell, Stamp stamp) {
  const Stamp write = cell.write, read = cell.shared;
  if (Conflicts(window, write, stamp)) {
    if (!order_.IsOfThisLaunch(write.tick())) {
      ReportRace(attempt, window, write, true);
    } else if (!overwrite_) {
      overwrite_.emplace(Overwrite{attempt, &window, write, std::string(attempt.address, attempt.size)});
    }
    stamp = stamp.With(Stamp::kSameAsOthers);
  } else if (read.tick() >= window.settled && (read.bytes() & stamp.bytes()) != 0 &&
             !(order_.Precedes(read, stamp.thread()) && order_.OtherReadersPrecede(read, stamp.thread()))) {
    ReportRace(attempt, window, read, read.Has(Stamp::kModifies));
  }
  const bool adds_bytes = write.tick() == stamp.tick() && write.thread() == stamp.thread();
  cell.write = adds_bytes ? stamp.WithBytes(write.bytes()) : stamp;
}

void KernelCheck::SettleOverwrite() {
  const Overwrite overwrite = *std::move(overwrite_);
  overwrite_.reset();
  if (std::memcmp(overwrite.attempt.address, overwrite.old_bytes.data(), overwrite.old_bytes.size()) == 0)
    return;
  ReportRace(overwrite.attempt, *overwrite.window, overwrite.earlier, true);
}

void KernelCheck::Visit(const Attempt& attempt, Window& window) {
  const AccessKind kind = attempt.kind;
  const uint8_t traits = attempt.access.traits;
  const bool modifies = kind == AccessKind::kStrongWrite || kind == AccessKind::kStrongUpdate;
  const uint64_t flags =
      (IsStrong(kind) ? uint64_t{Stamp::kStrong} : 0) | (modifies ? uint64_t{Stamp::kModifies} : 0);
  const uint32_t place = PlaceOf(attempt.access);
  bool blank = kind != AccessKind::kWrite && kind != AccessKind::kStrongWrite;
  ForEachWord(window.cells, window.base, attempt.address, attempt.size, [&](Cell& cell, uint32_t bytes) {
    const Stamp stamp(now, attempt.thread, place, bytes);
    if (kind == AccessKind::kWrite) return Write(attempt, window, cell, stamp);
    const bool unwritten = IsUnwritten(cell, window.born);
    blank &= unwritten;
    Read(attempt, window, cell, stamp.With(flags));
    if (modifies && unwritten) cell.write = Stamp(now, 0, 0, 0);
  });
  const bool may_discard =
      (traits & kMayBePadding) != 0 || (window.region == nullptr && (traits & kInLibrary) != 0);
  if (blank && !may_discard && LooksFresh(window.region.get(), attempt.address, attempt.size) &&
      IsNew(Fault::kUninitialised, place)) {
    Found(Fault::kUninitialised, attempt,
          ", which nothing has written." + DescribeAddress(attempt.address, window));
  }
}

void KernelCheck::NoteStrongAccess(const Attempt& attempt) {
  if (static_cast<const void*>(attempt.address) == block_->state().grid_arrivals) {
    if (attempt.kind == AccessKind::kStrongRead) return order_.PassGridBarrier();
    return order_.ArriveAtGridBarrier(block_->job().block_count);
  }
  if ((attempt.access.traits & kReleases) != 0) order_.Fence();
  if (attempt.kind != AccessKind::kStrongRead) order_.Publish(attempt.thread);
  if ((attempt.access.traits & kAcquires) != 0) order_.Acquire(attempt.thread);
}

[[gnu::noinline]] void KernelCheck::Check(Access& access, uint32_t lane, const char* address, size_t size) {
  if (overwrite_) SettleOverwrite();
  if (size == 0) return;
  Attempt attempt = {access, access.kind, first_thread_ + lane, address, size};
  if (Window* window = WindowOf(attempt)) {
    if ((reinterpret_cast<uintptr_t>(address) & (access.alignment - 1)) != 0 &&
        IsNew(Fault::kMisaligned, PlaceOf(access))) {
      Found(Fault::kMisaligned, attempt,
            Format(", though its type is aligned to %u bytes.", access.alignment) +
                DescribeAddress(address, *window));
    }
    // Where nothing polls, `volatile` on shared memory only keeps a wave in step.
    if ((access.traits & kVolatile) != 0 && window->region == nullptr && !launch_.kernel->code->spins) {
      attempt.kind = access.kind == AccessKind::kStrongRead ? AccessKind::kRead : AccessKind::kWrite;
    }
    if (window->cells != nullptr) Visit(attempt, *window);
    if (IsStrong(attempt.kind)) NoteStrongAccess(attempt);
    if (access.optional_barrier != nullptr)
      history_->bypassed[access.optional_barrier][attempt.thread] = &access;
  } else if (static_cast<const void*>(address) == block_->state().grid_arrivals) {
    NoteStrongAccess(attempt);
  }
}

// These two are Check for a word whose history is as it nearly always is.

inline void KernelCheck::ReadWord(Access& access, uint32_t lane, const char* address) {
  const auto* window = static_cast<const Window*>(access.window);
  Cell* cell = CellOfWord(window, access, address);
  if (cell == nullptr || IsUnwritten(*cell, window->born)) return Check(access, lane, address, 4);
  const Stamp other = cell->shared;
  const uint32_t thread = first_thread_ + lane;
  const bool settled = cell->write.tick() < window->settled;
  // Most reads of shared memory join others that the cell already stands for.
  if (settled && other.tick() == now && !other.Has(Stamp::kModifies) &&
      (other.Has(Stamp::kOtherWaves) ||
       (other.Has(Stamp::kOtherLanes) && order_.WaveOf(other.thread() ^ thread) == 0))) {
    return;
  }
  const Stamp stamp(now, thread, access.place_number, Stamp::kWholeWord);
  if (!settled || other.tick() >= window->settled) return ReadSlowly(access, *window, *cell, stamp, address);
  cell->shared = stamp;
}

[[gnu::noinline]] void KernelCheck::ReadSlowly(Access& access, const Window& window, Cell& cell, Stamp stamp,
                                               const char* address) {
  Read({access, AccessKind::kRead, stamp.thread(), address, 4}, window, cell, stamp);
}

inline void KernelCheck::WriteWord(Access& access, uint32_t lane, const char* address) {
  const auto* window = static_cast<const Window*>(access.window);
  Cell* cell = CellOfWord(window, access, address);
  if (cell == nullptr || overwrite_) return Check(access, lane, address, 4);
  const Stamp stamp(now, first_thread_ + lane, access.place_number, Stamp::kWholeWord);
  const auto is_settled = [&](Stamp earlier) {
    return earlier.tick() < window->settled || earlier.IsAloneWith(stamp);
  };
  if (!is_settled(cell->write) || !is_settled(cell->shared)) return Check(access, lane, address, 4);
  cell->write = stamp;
}

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

void rules_hip_cpu_check_read(Access* access, uint32_t lane, const void* address) {
  running_check->ReadWord(*access, lane, static_cast<const char*>(address));
}

void rules_hip_cpu_check_write(Access* access, uint32_t lane, const void* address) {
  running_check->WriteWord(*access, lane, static_cast<const char*>(address));
}

void rules_hip_cpu_check_access(Access* access, uint32_t lane, const void* address, uint64_t size) {
  running_check->Check(*access, lane, static_cast<const char*>(address), size);
}
