; OPTIONS: asan
define void @_Z1f(ptr %p) {
; CHECK: define internal void @_Z1f(ptr %p) sanitize_address {
  %a = load volatile i32, ptr %p
; CHECK: call void @cpu.site(i32 0)
; CHECK-NEXT: %a = load volatile
  store i32 %a, ptr %p
; CHECK-NEXT: store i32 %a
  fence syncscope("workgroup") release
; CHECK-NEXT: call void @cpu.site(i32 0)
  fence syncscope("agent") seq_cst
; CHECK-NEXT: call void @cpu.site(i32 0)
; CHECK-NEXT: fence seq_cst
  ret void
}
