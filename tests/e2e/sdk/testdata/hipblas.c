// Stands for a library that needs another of the SDK's.
int rocblas_print_kernels(void);

int hipblas_print_kernels(void) { return rocblas_print_kernels(); }
