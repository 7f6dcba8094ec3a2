// Its own launches are written the usual way, and a header's two levels down are not.
#include "lib/prepare.cuh"

int main() {
  int* out;
  cudaMallocManaged(&out, 4 * sizeof(int));
  Prepare(out);
  FillKernel<<<1, 1>>>(out, 5);
  cudaDeviceSynchronize();
  return out[0] == 5 && out[3] == 3 ? 0 : 1;
}
