extern __device__ int triple(int n);
static __global__ void run_twice(int* n) { *n = triple(triple(1)); }
