; ERROR: @pointer is initialised with the address of a __shared__ variable
@tile = internal addrspace(3) global i32 undef
@pointer = addrspace(1) global ptr addrspacecast (ptr addrspace(3) @tile to ptr)
