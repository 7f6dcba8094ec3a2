; A trip round a loop takes the lanes whose indices follow each other, and computes those from the first.
; CHECK: define internal i32 @k.region1.unguarded(
; CHECK: = add i32 %run.cell.768.old.base,
; CHECK: br i1 true, label %body, label
; CHECK: define internal i32 @k.region1(
; CHECK: %i.run.count = call i32 @cpu.run.i32.2(
; CHECK: ret i32 %i.run.count
define void @k(ptr %out, i32 %n) "cpu-kernel"="k" "cpu-max-threads"="1024" {
entry:
  %x = call i32 @cpu.word(i32 0)
  %start = shl i32 %x, 1
  %blocks = call i32 @cpu.word(i32 10)
  br label %header
header:
  %i = phi i32 [ %start, %entry ], [ %next, %body ]
  %inside = icmp slt i32 %i, %n
  br i1 %inside, label %body, label %exit
body:
  %p = getelementptr i32, ptr %out, i32 %i
  store i32 1, ptr %p
  %next = add i32 %i, %blocks
  br label %header
exit:
  ret void
}
