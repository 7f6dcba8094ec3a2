; A pointer goes through the runtime where it is only an address, even in a callee, and keeps its value elsewhere.
; CHECK: define void @kernel
; CHECK: %rows.reached = call ptr @rules_hip_cpu_reach(ptr %rows)
; CHECK-NOT: %kept.reached
; CHECK: %row = load ptr, ptr %rows.reached
; CHECK-NEXT: %row.reached = call ptr @rules_hip_cpu_reach(ptr %row)
; CHECK-NEXT: call void @clear(ptr %row.reached)
; CHECK-NEXT: %next = getelementptr i8, ptr %kept, i64 1
; CHECK-NEXT: store ptr %next, ptr %rows.reached
; CHECK-NEXT: %null = icmp eq ptr %row, null
define void @kernel(ptr %rows, ptr %kept) "cpu-kernel"="kernel" {
entry:
  %row = load ptr, ptr %rows
  call void @clear(ptr %row)
  %next = getelementptr i8, ptr %kept, i64 1
  store ptr %next, ptr %rows
  %null = icmp eq ptr %row, null
  ret void
}

define void @clear(ptr %cell) {
entry:
  store i32 0, ptr %cell
  ret void
}
