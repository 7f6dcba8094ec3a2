// A kernel's heap, and which pointers a kernel may use.
#include <iterator>
#include <new>

#include "toolchain/cpu/abi/execution.h"
#include "toolchain/cpu/engine/block.h"
#include "toolchain/cpu/engine/signals.h"
#include "toolchain/cpu/engine/worker.h"
#include "toolchain/cpu/memory/arena.h"
#include "toolchain/cpu/memory/region.h"
#include "toolchain/cpu/report/log.h"

using namespace rules_hip::cpu;

namespace {

[[gnu::noinline]] void* ReachOutsideArena(void* pointer) {
  const char* at = static_cast<const char*>(pointer);
  // Each virtual call comes here with its table.
  thread_local const char* constants[16];
  const char*& constant = constants[reinterpret_cast<uintptr_t>(at) / 8 % std::size(constants)];
  if (at == constant || reinterpret_cast<uintptr_t>(at) < kPage || IsBlocksOwn(at)) return pointer;
  // A GPU maps registered memory by pages, and a pointer may stand before its array, or just after it.
  if (const auto region = FindRegion(at - 1, 2)) {
    if (region->kind == Region::kConstant) constant = at;
    return pointer;
  }
  const auto near = FindRegion(at - kPage, 2 * kPage);
  return near && near->kind == Region::kRegistered ? pointer : Unreachable(pointer);
}

}  // namespace

void* rules_hip_cpu_reach(void* pointer) { return InArena(pointer) ? pointer : ReachOutsideArena(pointer); }

void* rules_hip_cpu_allocate(uint64_t size) try {
  if (size == 0) return nullptr;
  const auto region = NewRegion(Region::kHeap, size, kPoisonByte);
  if (Block::Current()->job().launch.observer != nullptr) region->allocated_at = Stack::Here();
  return region->base;
} catch (const std::bad_alloc&) {
  return nullptr;
}

void rules_hip_cpu_free(void* memory) {
  if (memory == nullptr) return;
  const Launch& launch = Block::Current()->job().launch;
  const auto region = FindRegion(memory);
  if (region && region->base == memory && region->kind == Region::kHeap && !region->freed) {
    if (launch.observer != nullptr) region->freed_at = Stack::Here();
    return FreeRegion(region);
  }
  const std::string place = Stack::Here().Place();
  Report(Fault::kBadFree, {place},
         Format("kernel %s frees %p at %s, which is freed already, or is not what its malloc returned.",
                Demangle(launch.kernel->name).c_str(), memory, place.c_str()) +
             (region ? "\n  " + Describe(memory, *region) : ""));
}
