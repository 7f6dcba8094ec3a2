; Lanes that are together need not meet again between two reads, but must before they write.
; CHECK: site 1: barrier
; CHECK-NEXT: site 2: converge
; CHECK-NOT: site 3
; CHECK: define internal i32 @k.region1(
; CHECK: %first = load i32
; CHECK: %second = load i32
; CHECK: define internal i32 @k.region2(
define void @k(i64 %i) "cpu-kernel"="k" "cpu-max-threads"="1024" {
  %row = call ptr @cpu.shared(i32 0, i32 64, i32 4, ptr null)
  call void @cpu.site(i32 3)
  %own = getelementptr i32, ptr %row, i64 %i
  call void @cpu.site(i32 0)
  %first = load volatile i32, ptr %own, align 4
  call void @cpu.site(i32 0)
  %second = load volatile i32, ptr %row, align 4
  %sum = add i32 %first, %second
  call void @cpu.site(i32 0)
  store volatile i32 %sum, ptr %own, align 4
  ret void
}
