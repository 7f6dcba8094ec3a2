#include <cublas_v2.h>

int main() { return CUBLAS_STATUS_SUCCESS; }
