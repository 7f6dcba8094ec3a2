; A loop that only its counter ends waits for nothing, whatever it reads. With a second way out it may.
; CHECK: site 1: loop
; CHECK-NEXT: site 2: spin
define void @k(ptr %flag, i32 %n) "cpu-kernel"="k" "cpu-max-threads"="1024" {
entry:
  br label %sum
sum:
  %i = phi i32 [ 1, %entry ], [ %next.i, %sum ]
  %total = phi i32 [ 0, %entry ], [ %more, %sum ]
  %seen = load atomic i32, ptr %flag acquire, align 4
  %more = add i32 %total, %seen
  %next.i = shl i32 %i, 1
  %again = icmp ult i32 %next.i, %n
  br i1 %again, label %sum, label %try
try:
  %j = phi i32 [ 0, %sum ], [ %next.j, %poll ]
  %patient = icmp ult i32 %j, %n
  br i1 %patient, label %poll, label %exit
poll:
  %next.j = add i32 %j, 1
  %value = load atomic i32, ptr %flag acquire, align 4
  %set = icmp ne i32 %value, 0
  br i1 %set, label %exit, label %try
exit:
  ret void
}
