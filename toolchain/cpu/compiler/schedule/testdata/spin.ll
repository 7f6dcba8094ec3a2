; A loop that uses what it reads atomically yields. One that ignores the result does not.
; CHECK: Spins:true
; CHECK: site 1: spin
; CHECK-NEXT: site 2: converge
; CHECK-NOT: site 3
; CHECK: call void @rules_hip_cpu_observe(i64 %seen.seen)
define void @k(ptr %flag, i1 %again) "cpu-kernel"="k" "cpu-max-threads"="1024" {
entry:
  br label %count
count:
  %ignored = atomicrmw add ptr %flag, i32 1 monotonic
  br i1 %again, label %count, label %wait
wait:
  %seen = load atomic i32, ptr %flag acquire, align 4
  %set = icmp ne i32 %seen, 0
  br i1 %set, label %exit, label %wait
exit:
  ret void
}
