; A kernel without sites is one loop over lanes, and its variables stay on the stack.
; CHECK: kernel {Name:k Arguments:[{Size:8 Alignment:8} {Size:12 Alignment:4}] MaxThreads:1024 ...SlotBytes:0 LocalBytes:0 Threaded:false Waits:false
; CHECK: define internal i32 @k.region0(
; CHECK: %variable = alloca i32
; CHECK: run.loop:
; CHECK: %x = add nuw nsw i32 %x.low, %run.i
; CHECK-NOT: llvm.access.group
; CHECK-NOT: define
define void @k(ptr %out, ptr byref([3 x i32]) align 4 %list) "cpu-kernel"="k" "cpu-max-threads"="1024" {
  %variable = alloca i32
  %x = call i32 @cpu.word(i32 0)
  store i32 %x, ptr %variable
  ret void
}
