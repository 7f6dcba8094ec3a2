; OPTIONS: inline
@.str = private constant [2 x i8] c"y\00"
; CHECK: c"the intrinsic llvm.amdgcn.mfma.f32.4x4x1f32\00"
; CHECK: @cpu.wave_size = internal constant i32 64
; CHECK: @.str.library = private constant [ 2 x i8 ] c"x\00"

define void @_Z4waitv() #0 {
; CHECK: define internal void @_Z4waitv() alwaysinline {
  call void @llvm.amdgcn.s.barrier()
; CHECK: call void @cpu_llvm_amdgcn_s_barrier()
  ret void
}

define void @_Z5plainv(ptr %p) #0 {
; CHECK: define internal void @_Z5plainv(ptr %p) noinline {
  %a = call i1 @llvm.amdgcn.is.shared.p0(ptr %p)
; CHECK: %a = call i1 @cpu_llvm_amdgcn_is_shared(ptr %p)
  %b = call ptr addrspace(1) @__ockl_dm_alloc(i64 8)
; CHECK-NEXT: %b = call ptr @cpu_ockl_dm_alloc(i64 8)
  ret void
}

define void @_Z6matrixv() {
  %r = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(), !dbg !0
; CHECK: call void @cpu.stop(i32 0, ptr @cpu.unsupported.0), !dbg !0
; CHECK-NEXT: %r = freeze < 4 x float > poison
  ret void
}

define internal ptr addrspace(1) @__ockl_dm_alloc(i64 %0) {
  unreachable
}
; CHECK-NOT: @__ockl_dm_alloc
; CHECK-NOT: @llvm.amdgcn
declare void @llvm.amdgcn.s.barrier()
declare i1 @llvm.amdgcn.is.shared.p0(ptr nocapture)
declare <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32()
attributes #0 = { noinline }
!0 = !{}
