static __global__ void run_thrice(int* n) { *n = triple(triple(triple(1))); }
