#include "lane.cuh"
__global__ void wait() {
#if __CUDA_ARCH__ >= 900
  asm("barrier.cluster.wait;");
#endif
}
