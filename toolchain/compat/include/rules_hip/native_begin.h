// Brackets the inclusion of ROCm headers, with native_end.h. Inside, the compiler does not claim to be nvcc,
// which would make rocThrust and others choose their CUDA back ends. The pair nests, and has no include
// guard.
#pragma push_macro("__NVCC__")
#pragma push_macro("__CUDACC__")
#pragma push_macro("__CUDA_ARCH__")
#pragma push_macro("asm")
#undef __NVCC__
#undef __CUDACC__
#undef __CUDA_ARCH__
#undef asm
