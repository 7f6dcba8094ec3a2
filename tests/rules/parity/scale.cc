#include <cuda_runtime.h>

#include "api/scale.h"

#ifdef __HIP__
#error "C++ files go to the host compiler"
#endif
static_assert(FORCED * PRIVATE_TO_SCALE * FROM_IMPLEMENTATION_DEP == 70);

int DeviceProduct() {
  int *device = nullptr, product = 0;
  cudaMalloc(&device, sizeof(int));
  LaunchProduct(device);
  cudaMemcpy(&product, device, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(device);
  return product;
}
