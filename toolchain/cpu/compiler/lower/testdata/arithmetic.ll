; CHECK: c"a cast of an integer to a pointer to shared or private memory\00"
define void @_Z1f(float %x, i32 %n) {
  %a = fptosi float %x to i32
; CHECK: %a = call i32 @llvm.fptosi.sat.i32.f32(float %x)
  %b = udiv i32 %a, 3
; CHECK-NEXT: %b = udiv i32 %a, 3
  %c = srem i32 %a, %n
; CHECK-NEXT: %cpu.1 = icmp eq i32 %n, 0
; CHECK-NEXT: %cpu.2 = select i1 %cpu.1, i32 1, i32 %n
; CHECK-NEXT: %c = srem i32 %a, %cpu.2
  %d = inttoptr i32 %n to ptr addrspace(3)
; CHECK-NEXT: call void @cpu.stop(
  ret void
}
