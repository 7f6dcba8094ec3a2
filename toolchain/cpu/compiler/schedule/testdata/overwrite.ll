; A lane that stores what it computed from another place in shared memory waits for the others to load.
; An update in place does not wait.
; CHECK: site 1: converge
; CHECK: define internal i32 @k.region0(
; CHECK: store i32 %doubled,
; CHECK: define internal i32 @k.region1(
; CHECK: store i32
define void @k(i64 %i) "cpu-kernel"="k" "cpu-max-threads"="1024" {
entry:
  %row = call ptr @cpu.shared(i32 0, i32 64, i32 4, ptr null)
  %own = getelementptr i32, ptr %row, i64 %i
  %value = load i32, ptr %own, align 4
  %doubled = add i32 %value, %value
  store i32 %doubled, ptr %own, align 4
  %pivot = load i32, ptr %row, align 4
  %less = sub i32 %doubled, %pivot
  store i32 %less, ptr %own, align 4
  ret void
}
