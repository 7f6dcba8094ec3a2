__global__ void stop() {
#ifdef __CUDA_ARCH__
  asm("trap;");
#endif
}
