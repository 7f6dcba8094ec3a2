; CHECK: c"the inline assembly `v_add_u32 $0, $1, $1`\00"
; CHECK: c"the inline assembly `flat_load_dword $0, $1 offset:4`\00"
; CHECK: c"the inline assembly `s_nop 0 s_endpgm`\00"
define void @_Z1f(ptr %p, i32 %x) {
  %a = call i128 asm sideeffect "flat_load_dwordx4 $0, $1 glc\09\0As_waitcnt vmcnt(0)", "=v,v,~{memory}"(ptr %p)
; CHECK: %a = load atomic i128, ptr %p acquire, align 16
  call void asm sideeffect "ds_write_b128 $0, $1 \09\0As_waitcnt lgkmcnt(0)", "v,v,~{memory}"(ptr %p, i128 %a)
; CHECK-NEXT: store atomic i128 %a, ptr %p release, align 16
  %b = call i32 asm sideeffect "flat_load_sbyte $0, $1 glc slc\0A\09s_waitcnt($2)", "=v,v,I"(ptr %p, i32 0)
; CHECK-NEXT: %b.part = load atomic i8, ptr %p acquire, align 1
; CHECK-NEXT: %b = sext i8 %b.part to i32
  call void asm sideeffect "flat_store_short $0, $1", "v,v"(ptr %p, i32 %x)
; CHECK-NEXT: = trunc i32 %x to i16
; CHECK-NEXT: store atomic i16
  call void asm sideeffect "", ""()
  %c = call i32 asm "; opaque", "=v,0"(i32 %x)
; CHECK-NEXT: %c = freeze i32 %x
  call void asm sideeffect "s_waitcnt lgkmcnt(0)", "~{memory}"()
; CHECK-NEXT: call void @cpu.site(i32 0)
  %d = call i32 asm "v_add_u32 $0, $1, $1", "=v,v"(i32 %x)
; CHECK-NEXT: call void @cpu.stop(
  %e = call i32 asm "flat_load_dword $0, $1 offset:4", "=v,v"(ptr %p)
; CHECK: call void @cpu.stop(
  call void asm sideeffect "s_nop 0\0As_endpgm", ""()
; CHECK: call void @cpu.stop(
  ret void
}
