; CHECK: c"a cast of an integer to a pointer to private memory\00"
define void @_Z1f(float %x, i32 %n) {
  %a = fptosi float %x to i32
; CHECK: %a = call i32 @llvm.fptosi.sat.i32.f32(float %x)
  %b = udiv i32 %a, 3
; CHECK-NEXT: %b = udiv i32 %a, 3
  %c = srem i32 %a, %n
; CHECK-NEXT: %cpu.5 = icmp eq i32 %n, 0
; CHECK-NEXT: %cpu.6 = select i1 %cpu.5, i32 1, i32 %n
; CHECK-NEXT: %c = srem i32 %a, %cpu.6
  %d = inttoptr i32 %n to ptr addrspace(5)
; CHECK-NEXT: call void @cpu.stop(
  %e = inttoptr i32 %n to ptr addrspace(3)
; CHECK: %e = getelementptr i8, ptr
  ret void
}
