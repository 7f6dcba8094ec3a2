#include <hip/hip_runtime.h>
#ifdef __CUDACC__
#include <cublas_v2.h>
#endif
__global__ void fill(int* x) { *x = 1; }
