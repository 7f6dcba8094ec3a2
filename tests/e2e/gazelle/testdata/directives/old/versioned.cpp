#include <cuda_runtime.h>
#if CUDART_VERSION >= 12000
#include <cudnn.h>
#endif
