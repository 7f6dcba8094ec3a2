; Shared memory is followed through calls. The same code on another pointer does not wait.
; CHECK: define internal void @on_shared(
; CHECK: @rules_hip_cpu_wait(
; CHECK: define internal void @on_global(
; CHECK-NOT: @rules_hip_cpu_wait(
; CHECK: ret void
define internal void @on_shared(ptr %row, ptr %own) {
entry:
  %pivot = load i32, ptr %row, align 4
  store i32 %pivot, ptr %own, align 4
  ret void
}

define internal void @on_global(ptr %row, ptr %own) {
entry:
  %pivot = load i32, ptr %row, align 4
  store i32 %pivot, ptr %own, align 4
  ret void
}

define internal void @between(ptr %row, i64 %i) {
entry:
  %own = getelementptr i32, ptr %row, i64 %i
  call void @on_shared(ptr %row, ptr %own)
  ret void
}

define void @k(ptr %global, ptr %other, i64 %i) "cpu-kernel"="k" "cpu-max-threads"="1024" {
entry:
  %row = call ptr @cpu.shared(i32 0, i32 64, i32 4, ptr null)
  call void @between(ptr %row, i64 %i)
  call void @on_global(ptr %global, ptr %other)
  ret void
}
