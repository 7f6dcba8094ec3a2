extern "C" __global__ void scale(REAL* x) { *x *= 2; }
