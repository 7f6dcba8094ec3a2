; The join after a branch that has a site is a region, ranked after the branch wherever it stands in the text.
; CHECK: site 1: exchange
; CHECK-NEXT: site 2: converge
; CHECK: define internal i32 @k.region0(
; CHECK: store i32 10,
; CHECK: define internal i32 @k.region1(
; CHECK: store i32 20,
; CHECK: define internal i32 @k.region2(
; CHECK: %merged = load i32
define void @k(i1 %c) "cpu-kernel"="k" "cpu-max-threads"="1024" {
entry:
  br i1 %c, label %then, label %join
join:
  %merged = phi i32 [ 10, %entry ], [ 20, %then ]
  ret void
then:
  call void @cpu.site(i32 1)
  br label %join
}
