// What kernels call under --config=check. The Go package `instrument` adds the calls, and toolchain/cpu/check
// has the functions.
#ifndef RULES_HIP_TOOLCHAIN_CPU_ABI_CHECK_H_
#define RULES_HIP_TOOLCHAIN_CPU_ABI_CHECK_H_

#include <stdint.h>

namespace rules_hip::cpu {

// Atomic and volatile accesses are *strong*: they do not race with each other.
enum class AccessKind : uint8_t { kRead, kWrite, kStrongRead, kStrongWrite, kStrongUpdate };

// Bits.
enum Trait : uint8_t {
  kVolatile = 1,
  kAcquires = 2,      // A strong access whose result is used.
  kReleases = 4,      // A strong write that is also a fence.
  kMayBePadding = 8,  // It only copies part of a structure.
  kInLibrary = 16,    // It is in rocPRIM or the like, which read shared memory ahead and discard the excess.
};

// One instruction of a kernel. The checker keeps its own notes in the last two fields.
struct Access {
  const char* place;  // "file:line"
  // For a write where paths meet of which only some pass a barrier, the barrier's place. Else null.
  const char* optional_barrier;
  uint16_t alignment;
  AccessKind kind;
  uint8_t traits;
  uint32_t place_number;
  void* window;
};

}  // namespace rules_hip::cpu

#pragma GCC visibility push(default)
extern "C" {
// Each comes before the access. The first two are for the most common ones: plain, of one aligned word.
void rules_hip_cpu_check_read(rules_hip::cpu::Access* access, uint32_t lane, const void* address);
void rules_hip_cpu_check_write(rules_hip::cpu::Access* access, uint32_t lane, const void* address);
void rules_hip_cpu_check_access(rules_hip::cpu::Access* access, uint32_t lane, const void* address,
                                uint64_t size);
// For an access to a thread's own variable, which has `extent` bytes at `variable`.
void rules_hip_cpu_check_local(rules_hip::cpu::Access* access, uint32_t lane, const void* address,
                               uint64_t size, const void* variable, uint64_t extent);
void rules_hip_cpu_check_fence();
// A value has a *taint* other than 0 if it follows from a shuffle whose source took no part. After an
// exchange of taints, this returns that of what a lane got from `source`.
uint32_t rules_hip_cpu_check_shuffle(rules_hip::cpu::Access* shuffle, uint32_t lane, uint32_t source);
// Comes before a value leaves the thread, or is used as an address.
void rules_hip_cpu_check_use(rules_hip::cpu::Access* use, uint32_t lane, uint32_t taint);
}
#pragma GCC visibility pop

#endif  // RULES_HIP_TOOLCHAIN_CPU_ABI_CHECK_H_
