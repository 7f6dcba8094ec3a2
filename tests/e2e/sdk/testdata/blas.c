int hipblas_print_kernels(void);

int main(void) { return hipblas_print_kernels(); }
