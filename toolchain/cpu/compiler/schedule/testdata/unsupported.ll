; The warning names the user's line, not that of the header which was inlined there.
; CHECK: app/k.cu:30: warning: the CPU device cannot run magic; a kernel that reaches it will fail
; CHECK: @cpu.text.0 = ...c"app/k.cu:30\00"
; CHECK: call void @rules_hip_cpu_stop(i32 0, ptr @what, ptr @cpu.text.0)
@what = private constant [6 x i8] c"magic\00"
define void @k() "cpu-kernel"="k" "cpu-max-threads"="1024" {
  call void @cpu.stop(i32 0, ptr @what), !dbg !0
  ret void
}
!0 = !DILocation(line: 7, column: 3, scope: !1, inlinedAt: !3)
!1 = distinct !DISubprogram(name: "inner", file: !2, line: 5)
!2 = !DIFile(filename: "sdk/hip.h", directory: ".")
!3 = distinct !DILocation(line: 30, scope: !4)
!4 = distinct !DILexicalBlock(scope: !1, file: !5, line: 29)
!5 = !DIFile(filename: "app/k.cu", directory: ".")
