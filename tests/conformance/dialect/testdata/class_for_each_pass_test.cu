// Each pass has its own class of one name, and the host's has only host functions. A kernel uses the class.
#include "case.h"

#ifdef __CUDA_ARCH__
struct Number {
  __device__ explicit Number(int value) : value(value) {}
  __device__ int twice() const { return 2 * value; }
  int value;
};
#else
struct Number {
  __host__ explicit Number(int value);
  ~Number() { free(digits); }
  int twice() const { return 2 * *digits; }
  int* digits;
};
__host__ Number::Number(int value) : digits((int*)malloc(sizeof value)) { *digits = value; }
#endif

__global__ void twice(int* items) { items[0] = Number(items[0]).twice(); }

int main() {
  EXPECT(run<int>(twice, 1, {21})[0] == 42);
#ifndef __CUDA_ARCH__
  EXPECT(Number(4).twice() == 8);
#endif
  return verdict();
}
