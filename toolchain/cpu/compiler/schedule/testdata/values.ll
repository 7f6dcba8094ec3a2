; An index is computed again after a site. A value from memory is kept in a slot. Lanes that can
; reach only one site do not say so.
; CHECK: SlotBytes:128 LocalBytes:0 Threaded:false Waits:true
; CHECK: site 1: barrier
; CHECK: define internal i32 @k.region0(
; CHECK: %loaded = load float, ptr %p, !llvm.access.group
; CHECK-NEXT: store float %loaded, ptr %run.cell.768
; CHECK-NOT: %run.site
; CHECK: getelementptr inbounds i8, ptr %run.wave, i64 768
; CHECK: store float %run.cell.768.new
; CHECK: define internal i32 @k.region1(
; CHECK: %data = load ptr
; CHECK: run.loop:
; CHECK: %loaded = load float, ptr %run.slot
; CHECK: %p = getelementptr float, ptr %data, i32 %x
define void @k(ptr %data) "cpu-kernel"="k" "cpu-max-threads"="1024" {
  %x = call i32 @cpu.word(i32 0)
  %p = getelementptr float, ptr %data, i32 %x
  %loaded = load float, ptr %p
  call void @cpu.site(i32 3)
  store float %loaded, ptr %p
  ret void
}
