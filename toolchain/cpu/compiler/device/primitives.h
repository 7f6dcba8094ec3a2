// What the device library is written in. The retargeter replaces these calls; see
// toolchain/cpu/compiler/primitive.
#ifndef RULES_HIP_TOOLCHAIN_CPU_DEVICE_PRIMITIVES_H_
#define RULES_HIP_TOOLCHAIN_CPU_DEVICE_PRIMITIVES_H_

#include "toolchain/cpu/abi/execution.h"

// A function called cpu_llvm_amdgcn_x_y stands in for the intrinsic llvm.amdgcn.x.y, and cpu_ockl_x for the
// SDK's __ockl_x, if it has the same type.
#define SUBSTITUTE extern "C"
// A primitive's arguments must be constants where it is called.
#define INLINE [[gnu::always_inline]] inline

namespace rules_hip::cpu {

using u32 = uint32_t;
using u64 = uint64_t;

[[gnu::const]] u32 GetWord(u32 which) __asm__("cpu.word");
[[gnu::const]] void* GetPointer(Pointer which) __asm__("cpu.pointer");
void SetOffer(u32 value) __asm__("cpu.offer");
void Ask(u32 lane) __asm__("cpu.ask");
[[clang::convergent, clang::nomerge]] void WaitAt(SiteKind kind) __asm__("cpu.site");
[[clang::nomerge]] void Stop(StopReason reason, const char* text) __asm__("cpu.stop");
extern const u32 kWaveSize __asm__("cpu.wave_size");
extern const bool kFlushesFactors __asm__("cpu.flushes_factors");

INLINE const BlockState& Block() { return *static_cast<const BlockState*>(GetPointer(kBlock)); }
INLINE u32 Lane() { return GetWord(kLane); }
INLINE void Unsupported(const char* what) { Stop(StopReason::kUnsupported, what); }

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_DEVICE_PRIMITIVES_H_
