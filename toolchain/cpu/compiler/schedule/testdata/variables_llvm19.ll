; A variable that lives across a site needs room for each lane. One that does not stays on the stack.
; CHECK: LocalBytes:512
; CHECK: define internal i32 @k.region0(
; CHECK-NOT: alloca
; CHECK-NOT: llvm.lifetime
; CHECK: define internal i32 @k.region1(
; CHECK: %short = alloca [ 4 x i32 ]
; CHECK: %long = getelementptr inbounds [ 16 x i8 ], ptr %long.all, i32 %long.lane
; CHECK: call void @llvm.lifetime.start.p0(i64 16, ptr %short)
define void @k() "cpu-kernel"="k" "cpu-max-threads"="1024" {
  %long = alloca [4 x i32], align 16
  %short = alloca [4 x i32], align 16
  call void @llvm.lifetime.start.p0(i64 16, ptr %long)
  store i32 1, ptr %long
  call void @cpu.site(i32 3)
  call void @llvm.lifetime.start.p0(i64 16, ptr %short)
  store ptr %long, ptr %short
  call void @llvm.lifetime.end.p0(i64 16, ptr %short)
  call void @llvm.lifetime.end.p0(i64 16, ptr %long)
  ret void
}
