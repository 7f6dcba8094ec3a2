; ERROR: undefined device symbol puts
; ERROR: needs rdc = True
define void @k() "cpu-kernel"="k" "cpu-max-threads"="1024" {
  call void @puts()
  ret void
}
declare void @puts()
