#include "counter.h"

__global__ void Step(Counter* counter) { counter->Add(3); }

int main() {
  Counter* counter;
  cudaMallocManaged(&counter, sizeof *counter);
  counter->value = 0;
  Step<<<1, 1>>>(counter);
  cudaDeviceSynchronize();
  counter->Add(4);
  return counter->value == 7 ? 0 : 1;
}
