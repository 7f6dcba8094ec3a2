; Runs whose lanes all pass the test at a small kernel's start take a copy without it.
; CHECK: define internal i32 @k.region0.guarded(
; CHECK: br i1 %outside, label %end, label %body
; CHECK: define internal i32 @k.region0.unguarded(
; CHECK: br i1 false, label %end, label %body
; CHECK: define internal i32 @k.region0(
; CHECK: = icmp eq i1 %outside, false
; CHECK: select i1 %run.all.0, ptr @k.region0.unguarded, ptr @k.region0.guarded
define void @k(ptr %out, i32 %n) "cpu-kernel"="k" {
  %x = call i32 @cpu.word(i32 0)
  %outside = icmp uge i32 %x, %n
  br i1 %outside, label %end, label %body
body:
  %p = getelementptr i32, ptr %out, i32 %x
  store i32 1, ptr %p
  br label %end
end:
  ret void
}
