; Nothing of the GPU's is left, except inside strings.
target triple = "amdgcn-amd-amdhsa"
; CHECK: target triple = "x86_64-unknown-linux-gnu"
@text = private addrspace(4) constant [17 x i8] c"ptr addrspace(3)\00"
; CHECK: @text = private constant [ 17 x i8 ] c"ptr addrspace(3)\00"
@table = protected addrspace(4) externally_initialized constant i32 0, align 4
; CHECK-NEXT: @table = externally_initialized global i32 0, align 4
@threadIdx = extern_weak protected addrspace(1) global i8, align 1
; CHECK-NEXT: @threadIdx = internal global i8 zeroinitializer
@llvm.compiler.used = appending addrspace(1) global [1 x ptr] [ptr @table]
; CHECK-NOT: llvm.compiler.used

define protected amdgpu_kernel void @_Z1k(ptr addrspace(1) noalias noundef %0) #0 {
; CHECK: define void @_Z1k(ptr %0) nounwind "cpu-kernel" = "_Z1k" "cpu-max-threads" = "256" {
  %2 = alloca i32, align 4, addrspace(5)
; CHECK: %2 = alloca i32, align 4
    #dbg_declare(ptr addrspace(5) %2, !0, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !0)
; CHECK-NEXT: #dbg_declare(ptr %2, !0, !DIExpression(), !0)
  %3 = addrspacecast ptr addrspace(5) %2 to ptr
; CHECK-NEXT: %3 = bitcast ptr %2 to ptr
  %4 = atomicrmw add ptr %3, i32 1 syncscope("agent") monotonic, align 4, !noalias.addrspace !0
; CHECK-NEXT: %4 = atomicrmw add ptr %3, i32 1 monotonic, align 4
  call void @expf() #0
; CHECK-NEXT: call void @expf.device()
  ret void
}

define weak hidden void @expf() {
; CHECK: define internal void @expf.device()
  ret void
}
; CHECK-NOT: gfx90a
attributes #0 = { nounwind memory(none) "amdgpu-flat-work-group-size"="1,256" "target-cpu"="gfx90a" }
!0 = !{}
