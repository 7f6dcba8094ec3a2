; The addresses of shared variables become instructions, and so do the expressions around them.
@tile = internal addrspace(3) global [4 x double] undef, align 16
@dynamic = external hidden addrspace(3) global [0 x i32], align 4
; CHECK-NOT: @tile

define i64 @_Z1f() {
; CHECK: define internal i64 @_Z1f
; CHECK: %shared.0 = call ptr @cpu.shared(i32 0, i32 32, i32 16, ptr @cpu.shared_name.0)
; CHECK-NEXT: %shared.1 = bitcast ptr %shared.0 to ptr
; CHECK-NEXT: %shared.2 = getelementptr inbounds nuw i8, ptr %shared.1, i64 8
; CHECK-NEXT: %shared.3 = call ptr @cpu.pointer(i32 4)
; CHECK-NEXT: %shared.4 = ptrtoint ptr %shared.3 to i64
; CHECK-NEXT: %shared.5 = add i64 %shared.4, 3
  %1 = atomicrmw add ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 8), i32 1 monotonic
; CHECK-NEXT: %1 = atomicrmw add ptr %shared.2, i32 1
  ret i64 add (i64 ptrtoint (ptr addrspace(3) @dynamic to i64), i64 3)
; CHECK-NEXT: ret i64 %shared.5
}
