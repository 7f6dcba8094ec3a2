; OPTIONS: check
; CHECK: call void @rules_hip_cpu_check_read(...ptr %in)
; CHECK-NEXT: %word = load i32, ptr %in, align 1
; CHECK: call void @rules_hip_cpu_check_access(...ptr %in, i64 12)
; CHECK-NOT: rules_hip_cpu_check
; CHECK: store i32 0, ptr %table
; CHECK: call void @rules_hip_cpu_check_local(...ptr %entry.at, i64 4, ptr %table, i64 16)
; CHECK: call void @rules_hip_cpu_check_access(...ptr %in, i64 8)
; CHECK-NEXT: store atomic i64 0, ptr %in release, align 8
define void @kernel(ptr %in) !dbg !0 {
entry:
  %table = alloca [4 x i32], align 4
  %word = load i32, ptr %in, align 4
  %three = load <3 x float>, ptr %in, align 16
  store i32 0, ptr %table, align 4
  %entry.at = getelementptr i32, ptr %table, i32 %word
  store i32 0, ptr %entry.at, align 4
  store atomic i64 0, ptr %in release, align 8
  ret void
}

!0 = distinct !DISubprogram(name: "kernel")
