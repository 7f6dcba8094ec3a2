; A variable that two kernels use has one offset. Those that no kernel uses together overlap.
; OPTIONS: threaded
; CHECK: Name:a ...StaticSharedBytes:108 Shared:[{Name:null Offset:0 Size:6} {Name:null Offset:8 Size:100}]
; CHECK: Name:b ...StaticSharedBytes:24 Shared:[{Name:null Offset:0 Size:6} {Name:null Offset:16 Size:8}]
define internal void @common() {
  %v = call ptr @cpu.shared(i32 2, i32 6, i32 2, ptr null)
  ret void
}
define void @a() "cpu-kernel"="a" {
  %v = call ptr @cpu.shared(i32 0, i32 100, i32 4, ptr null)
  call void @common()
  ret void
}
define void @b() "cpu-kernel"="b" {
  %v = call ptr @cpu.shared(i32 1, i32 8, i32 16, ptr null)
  call void @common()
  ret void
}
