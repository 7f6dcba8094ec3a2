// printf, assert, malloc, clocks, and the hardware's modes and hints.
#ifndef RULES_HIP_TOOLCHAIN_CPU_DEVICE_SERVICES_H_
#define RULES_HIP_TOOLCHAIN_CPU_DEVICE_SERVICES_H_

#include "toolchain/cpu/compiler/device/primitives.h"

namespace rules_hip::cpu {

SUBSTITUTE u64 cpu_ockl_printf_begin(u64) { return rules_hip_cpu_print_begin(false); }
SUBSTITUTE u64 cpu_ockl_fprintf_stdout_begin() { return rules_hip_cpu_print_begin(false); }
SUBSTITUTE u64 cpu_ockl_fprintf_stderr_begin() { return rules_hip_cpu_print_begin(true); }

SUBSTITUTE u64 cpu_ockl_printf_append_string_n(u64 message, const char* text, u64, u32 last) {
  return rules_hip_cpu_print_string(message, text, last);
}

SUBSTITUTE u64 cpu_ockl_printf_append_args(u64 message, u32 count, u64 a, u64 b, u64 c, u64 d, u64 e, u64 f,
                                           u64 g, u32 last) {
  const u64 values[] = {a, b, c, d, e, f, g};
#pragma unroll
  for (u32 i = 0; i < 7; ++i) {
    if (i < count) message = rules_hip_cpu_print_value(message, values[i], last && i + 1 == count);
  }
  return message;
}

SUBSTITUTE u64 cpu_ockl_fprintf_append_string_n(u64 message, const char* text, u64 length, u32 last) {
  return cpu_ockl_printf_append_string_n(message, text, length, last);
}

SUBSTITUTE u64 cpu_ockl_fprintf_append_args(u64 message, u32 count, u64 a, u64 b, u64 c, u64 d, u64 e, u64 f,
                                            u64 g, u32 last) {
  return cpu_ockl_printf_append_args(message, count, a, b, c, d, e, f, g, last);
}

SUBSTITUTE void cpu_assert_fail(const char* condition, const char* file, u32 line, const char* function) {
  rules_hip_cpu_assert(condition, file, line, function, GetWord(kThreadX));
}

SUBSTITUTE void cpu_llvm_trap() { Stop(StopReason::kTrap, "it executed a trap"); }
SUBSTITUTE void cpu_llvm_debugtrap() { Stop(StopReason::kTrap, "it executed a breakpoint"); }

SUBSTITUTE void* cpu_ockl_dm_alloc(u64 size) { return rules_hip_cpu_allocate(size); }
SUBSTITUTE void cpu_ockl_dm_dealloc(u64 address) { rules_hip_cpu_free(reinterpret_cast<void*>(address)); }

SUBSTITUTE bool cpu_llvm_amdgcn_is_shared(const void* address) {
  return reinterpret_cast<u64>(address) - reinterpret_cast<u64>(GetPointer(kShared)) < Block().shared_extent;
}

SUBSTITUTE bool cpu_llvm_amdgcn_is_private(const void* address) { return rules_hip_cpu_is_private(address); }

// Every clock runs at 1 GHz.
SUBSTITUTE u64 cpu_llvm_readcyclecounter() { return rules_hip_cpu_nanoseconds(); }
SUBSTITUTE u64 cpu_llvm_readsteadycounter() { return rules_hip_cpu_nanoseconds(); }
SUBSTITUTE u64 cpu_llvm_amdgcn_s_memtime() { return rules_hip_cpu_nanoseconds(); }
SUBSTITUTE u64 cpu_llvm_amdgcn_s_memrealtime() { return rules_hip_cpu_nanoseconds(); }
SUBSTITUTE u64 cpu_ockl_steadyctr_u64() { return rules_hip_cpu_nanoseconds(); }

// A field of a hardware register is written as the register's number, then an offset and a size.
SUBSTITUTE void cpu_llvm_amdgcn_s_setreg(u32 field, u32 value) {
  constexpr u32 kSingleRounding = 1 | 0 << 6 | 1 << 11, kDoubleRounding = 1 | 2 << 6 | 1 << 11;
  if (field == kSingleRounding || field == kDoubleRounding) {
    rules_hip_cpu_set_rounding(value & 3);
  } else {
    Unsupported("a write to a hardware register other than the rounding mode");
  }
}

// Every block runs on the first compute unit of the first shader engine.
SUBSTITUTE u32 cpu_llvm_amdgcn_s_getreg(u32 field) {
  constexpr u32 kHardwareId = 4, kChipletId = 20, kHardwareId1 = 23;
  const u32 number = field & 63;
  if (number != kHardwareId && number != kChipletId && number != kHardwareId1) {
    Unsupported("a read of a hardware register other than the compute unit's ID");
  }
  return 0;
}

// These change only when things happen.
SUBSTITUTE void cpu_llvm_amdgcn_s_sleep(u32) {}
SUBSTITUTE void cpu_llvm_amdgcn_s_nop(uint16_t) {}
SUBSTITUTE void cpu_llvm_amdgcn_s_setprio(uint16_t) {}
SUBSTITUTE void cpu_llvm_amdgcn_sched_barrier(u32) {}
SUBSTITUTE void cpu_llvm_amdgcn_sched_group_barrier(u32, u32, u32) {}
SUBSTITUTE void cpu_llvm_amdgcn_iglp_opt(u32) {}
// After waiting for its own memory operations, a wave may read what any of its lanes wrote.
SUBSTITUTE void cpu_llvm_amdgcn_s_waitcnt(u32) { WaitAt(SiteKind::kConverge); }

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_DEVICE_SERVICES_H_
