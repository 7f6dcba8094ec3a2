#include <cstring>

#define ON(grid, block) << <grid, block >> >

__global__ void Count(int* out) { atomicAdd(out, 1); }

int main() {
  int* out;
  cudaMallocManaged(&out, sizeof(int));
  *out = 0;
  Count << <2, 8 >> 1 >> > (out);
  Count ON(1, 3)(out);
  cudaDeviceSynchronize();
  const bool text_is_kept = std::strlen(std::strstr("k << <1 >> >", "< <")) == 9;
  return *out == 11 && text_is_kept && std::strcmp(__FILE__, "split_test.cu") == 0 && __LINE__ == 15 ? 0 : 1;
}
