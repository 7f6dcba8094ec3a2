; A loop that steps by the grid's size gets a site. One that only starts from it stays whole.
; CHECK: site 1: loop
; CHECK-NOT: : loop
; CHECK: %j = phi i32
define void @k(i32 %n) "cpu-kernel"="k" "cpu-max-threads"="1024" {
entry:
  %blocks = call i32 @cpu.word(i32 10)
  %threads = mul i32 %blocks, 256
  br label %strided
strided:
  %i = phi i32 [ 0, %entry ], [ %next.i, %strided ]
  %next.i = add i32 %i, %threads
  %more.i = icmp ult i32 %next.i, %n
  br i1 %more.i, label %strided, label %between
between:
  %first = add i32 %threads, 1
  br label %plain
plain:
  %j = phi i32 [ %first, %between ], [ %next.j, %plain ]
  %next.j = add i32 %j, 1
  %more.j = icmp ult i32 %next.j, %n
  br i1 %more.j, label %plain, label %exit
exit:
  ret void
}
