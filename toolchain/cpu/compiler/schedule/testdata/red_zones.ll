; OPTIONS: threaded asan
; CHECK: StaticSharedBytes:8 Shared:[{Name:null Offset:128 Size:4} {Name:null Offset:384 Size:4}]
define void @k() "cpu-kernel"="k" "cpu-max-threads"="1024" {
  %a = call ptr @cpu.shared(i32 0, i32 4, i32 4, ptr null)
  %b = call ptr @cpu.shared(i32 1, i32 4, i32 4, ptr null)
  ret void
}
