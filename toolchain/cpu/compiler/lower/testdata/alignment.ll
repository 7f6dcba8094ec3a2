; An access counts on 16 bytes at most. What places an object keeps its alignment.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @_Z1k(ptr addrspace(4) byref([64 x i8]) align 64 %0, ptr align 32 %1) {
; CHECK: define void @_Z1k(ptr byref([ 64 x i8 ]) align 64 %0, ptr align 16 %1)
  %3 = alloca [64 x i8], align 64, addrspace(5)
; CHECK: %3 = alloca [ 64 x i8 ], align 64
  %4 = load <8 x i32>, ptr %1, align 32
; CHECK-NEXT: ptr %1, align 16
  store i32 1, ptr %1, align 4
; CHECK-NEXT: ptr %1, align 4
  call void @llvm.memset.p0.i64(ptr align 32 %1, i8 0, i64 32, i1 false)
; CHECK-NEXT: (ptr align 16 %1,
  ret void
}

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
