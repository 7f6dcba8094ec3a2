; Lanes that skip the site wait for the others before the next trip, and those that leave wait for the loop.
; CHECK: site 1: vote
; CHECK-NEXT: site 2: loop
; CHECK-NEXT: site 3: exchange
; CHECK-NOT: site 4
define void @k(i1 %stay, i1 %skip) "cpu-kernel"="k" "cpu-max-threads"="1024" {
entry:
  br label %header
header:
  br i1 %stay, label %body, label %exit
exit:
  call void @cpu.site(i32 1)
  ret void
body:
  br i1 %skip, label %header, label %vote
vote:
  call void @cpu.site(i32 2)
  br label %header
}
