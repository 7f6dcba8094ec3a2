// Whether an access lies in memory that a kernel may use.
#include <cstdlib>

#include "toolchain/cpu/check/kernel.h"
#include "toolchain/cpu/engine/worker.h"
#include "toolchain/cpu/memory/arena.h"
#include "toolchain/cpu/report/log.h"

namespace rules_hip::cpu {
namespace {

bool Holds(const Window& window, const char* address, size_t size) {
  const size_t offset = address - window.base;
  return offset < window.size && size <= window.size - offset && !(window.region && window.region->freed);
}

size_t Distance(const Window& window, const char* address) {
  return address < window.base ? 8 * (window.base - address)
                               : std::max<ptrdiff_t>(0, address - window.base - window.size);
}

bool HasAccess(const Launch& launch, const Region& region) {
  if (region.opened_to) return (*region.opened_to >> launch.device & 1) != 0;
  return region.device < 0 || region.device == launch.device || (launch.peers >> region.device & 1) != 0;
}

}  // namespace

void KernelCheck::PlaceSharedWindows() {
  const KernelCode& code = *launch_.kernel->code;
  const BlockState& state = block_->state();
  const char* start = static_cast<const char*>(state.pointers[kShared]);
  for (uint32_t i = 0; i <= code.shared_count; ++i) {
    Window& window = shared_windows_[i];
    const bool is_dynamic = i == code.shared_count;
    if (is_dynamic) {
      window.Cover(static_cast<const char*>(state.pointers[kDynamicShared]), launch_.dynamic_shared_bytes);
    } else {
      window.Cover(start + code.shared[i].offset, code.shared[i].size);
    }
    window.name = is_dynamic ? nullptr : code.shared[i].name;
    window.cells = &history_->shared_cells[(window.base - start) / 4];
    window.born = history_->clocks.started;
    window.settled = history_->clocks.barrier;
  }
}

// Null for a thread's own memory, and for an access that is reported.
Window* KernelCheck::WindowOf(const Attempt& attempt) {
  auto* window = static_cast<Window*>(attempt.access.window);
  if (window != nullptr && Holds(*window, attempt.address, attempt.size)) return window;
  window = FindWindow(attempt);
  // The quick checks neither look for a free nor do without cells.
  if (window == nullptr || window->cells == nullptr ||
      (window->region && window->region->kind == Region::kHeap))
    return window;
  if (attempt.access.window == nullptr) accesses_with_windows_.push_back(&attempt.access);
  attempt.access.window = window;
  PlaceOf(attempt.access);
  return window;
}

Window* KernelCheck::FindWindow(const Attempt& attempt) {
  const char* address = attempt.address;
  Window* nearest = nullptr;
  if (block_->shared_memory().Contains(address)) {
    for (Window& window : shared_windows_) {
      if (window.size > 0 && (nearest == nullptr || Distance(window, address) < Distance(*nearest, address)))
        nearest = &window;
    }
    if (nearest == nullptr) nearest = &shared_windows_.back();
  } else if (!InArena(address) && IsBlocksOwn(address)) {
    return nullptr;
  } else if (const auto region =
                 InArena(address) ? NearestRegion(address) : FindRegion(address, attempt.size)) {
    if (region->Contains(address) && !HasAccess(launch_, *region)) {
      Stop(attempt,
           Format(
               "to which device %d has no access. Call %s, or copy the memory.\n  ", launch_.device,
               region->opened_to ? "cudaMemPoolSetAccess or cuMemSetAccess" : "cudaDeviceEnablePeerAccess") +
               Describe(address, *region));
    }
    nearest = &windows_[region.get()];
    if (nearest->region == nullptr) {
      nearest->region = region;
      nearest->Cover(region->base, region->size);
      nearest->settled = settled_;
      if (region->kind != Region::kConstant && !region->freed) nearest->kept_cells = CellsOf(*region);
      nearest->cells = nearest->kept_cells.get();
    }
  }
  if (nearest != nullptr && Holds(*nearest, address, attempt.size)) return nearest;
  ReportStray(attempt, nearest);
  return nullptr;
}

// `why` goes on from "... accessed 0x10, ".
void KernelCheck::Stop(const Attempt& attempt, const std::string& why) {
  block_->job().Fail(Fault::kIllegalAddress,
                     Format("failed at %s in %s: %s accessed %p, ", attempt.access.place,
                            NameOfBlock(history_->clocks.index).c_str(), NameOfThread(attempt.thread).c_str(),
                            attempt.address) +
                         why,
                     attempt.access.place);
  LeaveKernel();
}

// The launch goes on where the access can do no harm: in the gaps around allocations, and in freed ones.
void KernelCheck::ReportStray(const Attempt& attempt, const Window* nearest) {
  if (nearest == nullptr) Stop(attempt, "which is not device, pinned or managed memory.");
  const bool freed = nearest->region && nearest->region->freed && nearest->region->Contains(attempt.address);
  const bool discards = nearest->region == nullptr && attempt.kind == AccessKind::kRead &&
                        (attempt.access.traits & kInLibrary) != 0;
  const Fault fault = freed ? Fault::kUseAfterFree : Fault::kOutOfBounds;
  if (discards || !IsNew(fault, PlaceOf(attempt.access))) return;
  Found(fault, attempt,
        std::string(freed ? ", which is freed." : ", out of bounds.") +
            DescribeAddress(attempt.address, *nearest));
}

void KernelCheck::CheckLocal(Access& access, uint32_t lane, const char* address, size_t size,
                             const char* variable, size_t extent) {
  const size_t offset = address - variable;
  if (size == 0 || (offset < extent && size <= extent - offset)) return;
  if (IsNew(Fault::kOutOfBounds, PlaceOf(access))) {
    Found(Fault::kOutOfBounds, {access, access.kind, first_thread_ + lane, address, size},
          Format(", out of bounds.\n  The address is %s %zu bytes of a local variable or a constant.",
                 DescribeOffset(offset, extent).c_str(), extent));
  }
  if (access.kind == AccessKind::kRead) return;
  block_->job().Fail(Fault::kOutOfBounds, "stopped there, since the write would damage its stack.",
                     access.place);
  LeaveKernel();
}

std::string KernelCheck::DescribeAddress(const char* address, const Window& window) const {
  if (window.region) return "\n  " + Describe(address, *window.region);
  return Format("\n  The address is %s %zu bytes of %s.",
                DescribeOffset(address - window.base, window.size).c_str(), window.size,
                window.name == nullptr ? "dynamic shared memory"
                                       : ("the shared variable " + Demangle(window.name)).c_str());
}

}  // namespace rules_hip::cpu

void rules_hip_cpu_check_local(rules_hip::cpu::Access* access, uint32_t lane, const void* address,
                               uint64_t size, const void* variable, uint64_t extent) {
  rules_hip::cpu::running_check->CheckLocal(*access, lane, static_cast<const char*>(address), size,
                                            static_cast<const char*>(variable), extent);
}
