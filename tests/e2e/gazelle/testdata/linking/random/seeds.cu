// It calls the host library, whose header it gets only through the device functions'.
#include "draw.cuh"

int main() {
  curandGenerator_t generator;
  return curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
}
