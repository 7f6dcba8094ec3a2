// A thread's place in its launch, and barriers.
#ifndef RULES_HIP_TOOLCHAIN_CPU_DEVICE_GRID_H_
#define RULES_HIP_TOOLCHAIN_CPU_DEVICE_GRID_H_

#include "toolchain/cpu/compiler/device/primitives.h"

namespace rules_hip::cpu {

SUBSTITUTE u32 cpu_llvm_amdgcn_workitem_id_x() { return GetWord(kThreadX); }
SUBSTITUTE u32 cpu_llvm_amdgcn_workitem_id_y() { return GetWord(kThreadY); }
SUBSTITUTE u32 cpu_llvm_amdgcn_workitem_id_z() { return GetWord(kThreadZ); }
SUBSTITUTE u32 cpu_llvm_amdgcn_workgroup_id_x() { return GetWord(kBlockId); }
SUBSTITUTE u32 cpu_llvm_amdgcn_workgroup_id_y() { return GetWord(kBlockId + 1); }
SUBSTITUTE u32 cpu_llvm_amdgcn_workgroup_id_z() { return GetWord(kBlockId + 2); }
SUBSTITUTE u32 cpu_llvm_amdgcn_wavefrontsize() { return kWaveSize; }
SUBSTITUTE u32 cpu_llvm_amdgcn_groupstaticsize() { return Block().static_shared_bytes; }
SUBSTITUTE const void* cpu_llvm_amdgcn_dispatch_ptr() { return Block().dispatch_packet; }
SUBSTITUTE const void* cpu_llvm_amdgcn_implicitarg_ptr() { return Block().implicit_arguments; }

template <u32 kX, u32 kY, u32 kZ>
INLINE u32 Component(u32 dimension, u32 otherwise) {
  const u32 x = GetWord(kX), y = GetWord(kY), z = GetWord(kZ);
  return dimension == 0 ? x : dimension == 1 ? y : dimension == 2 ? z : otherwise;
}

// ockl's own versions would work too, but these come down to one fact each, which a region can get again.
SUBSTITUTE u64 cpu_ockl_get_local_id(u32 d) { return Component<kThreadX, kThreadY, kThreadZ>(d, 0); }
SUBSTITUTE u64 cpu_ockl_get_group_id(u32 d) { return Component<kBlockId, kBlockId + 1, kBlockId + 2>(d, 0); }
SUBSTITUTE u64 cpu_ockl_get_local_size(u32 d) {
  return Component<kBlockDim, kBlockDim + 1, kBlockDim + 2>(d, 1);
}
SUBSTITUTE u64 cpu_ockl_get_num_groups(u32 d) {
  return Component<kGridDim, kGridDim + 1, kGridDim + 2>(d, 1);
}

SUBSTITUTE void cpu_llvm_amdgcn_s_barrier() { WaitAt(SiteKind::kBarrier); }
SUBSTITUTE void cpu_llvm_amdgcn_wave_barrier() { WaitAt(SiteKind::kConverge); }

SUBSTITUTE u32 cpu_ockl_grid_is_valid() { return Block().grid_arrivals != nullptr; }

INLINE bool IsFirstThread() { return (GetWord(kThreadX) | GetWord(kThreadY) | GetWord(kThreadZ)) == 0; }

// The count of arrivals only grows, so the token is the count at which this round is complete.
SUBSTITUTE u32 cpu_ockl_grid_bar_arrive() {
  WaitAt(SiteKind::kBarrier);
  if (!IsFirstThread()) return 0;
  if (!cpu_ockl_grid_is_valid()) {
    Stop(StopReason::kTrap, "it synchronises its grid, which needs a cooperative launch");
  }
  const u32 blocks = GetWord(kGridDim) * GetWord(kGridDim + 1) * GetWord(kGridDim + 2);
  return (__atomic_fetch_add(Block().grid_arrivals, 1, __ATOMIC_ACQ_REL) / blocks + 1) * blocks;
}

SUBSTITUTE void cpu_ockl_grid_bar_wait(u32 token) {
  if (IsFirstThread()) {
    while (static_cast<int32_t>(__atomic_load_n(Block().grid_arrivals, __ATOMIC_ACQUIRE) - token) < 0) {
    }
  }
  WaitAt(SiteKind::kBarrier);
}

SUBSTITUTE void cpu_ockl_grid_sync() { cpu_ockl_grid_bar_wait(cpu_ockl_grid_bar_arrive()); }

// No launch spans several devices.
SUBSTITUTE u32 cpu_ockl_multi_grid_is_valid() { return 0; }
SUBSTITUTE void cpu_ockl_multi_grid_sync() {
  Stop(StopReason::kTrap, "it synchronises the grids of several devices, but was launched on one");
}

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_DEVICE_GRID_H_
