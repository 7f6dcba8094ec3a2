; A site that could not be inlined makes the kernel threaded, and the calls on the way to it get numbers.
; CHECK: Threaded:true Waits:true
; CHECK: site 1: call
; CHECK-NEXT: site 2: vote
; CHECK-NEXT: site 3: call
define void @k() "cpu-kernel"="k" "cpu-max-threads"="1024" {
; CHECK: define internal void @k(
; CHECK: call void @rules_hip_cpu_enter(i32 1)
  call void @descend()
; CHECK-NEXT: call void @descend()
; CHECK-NEXT: call void @rules_hip_cpu_leave()
  ret void
}
define internal void @descend() {
  call void @cpu.site(i32 2)
; CHECK: call void @rules_hip_cpu_wait(i32 2)
  call void @descend()
  ret void
}
