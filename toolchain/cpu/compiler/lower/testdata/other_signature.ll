; A substitute of another type is not taken.
; CHECK: c"the intrinsic llvm.amdgcn.s.barrier\00"
define void @_Z1f() {
  call void @llvm.amdgcn.s.barrier(i32 1)
  ret void
}
declare void @llvm.amdgcn.s.barrier(i32)
