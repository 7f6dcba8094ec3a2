// Closes native_begin.h.
#pragma pop_macro("asm")
#pragma pop_macro("__CUDA_ARCH__")
#pragma pop_macro("__CUDACC__")
#pragma pop_macro("__NVCC__")
