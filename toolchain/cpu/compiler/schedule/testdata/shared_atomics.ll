; An update of shared memory takes no lock. One that may be of other memory does.
; CHECK: %old = load volatile i32, ptr %bin
; CHECK-NEXT: %old.updated = add i32 %old, 2
; CHECK-NEXT: store volatile i32 %old.updated, ptr %bin
; CHECK: %other = atomicrmw add ptr %either
define void @k(i64 %i, i1 %near, ptr %far) "cpu-kernel"="k" "cpu-max-threads"="1024" {
  %bins = call ptr @cpu.shared(i32 0, i32 64, i32 4, ptr null)
  %bin = getelementptr i32, ptr %bins, i64 %i
  %old = atomicrmw add ptr %bin, i32 2 monotonic, align 4
  %either = select i1 %near, ptr %bin, ptr %far
  %other = atomicrmw add ptr %either, i32 2 monotonic, align 4
  ret void
}
