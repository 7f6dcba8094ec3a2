; A loop without sites stays whole, and the fences around a barrier add none.
; CHECK: site 1: barrier
; CHECK-NOT: site 2
; CHECK: %i = phi i32
define void @k(i32 %n) "cpu-kernel"="k" "cpu-max-threads"="1024" {
entry:
  call void @cpu.site(i32 0)
  call void @cpu.site(i32 3)
  call void @cpu.site(i32 0)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
