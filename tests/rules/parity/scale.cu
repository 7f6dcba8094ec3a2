#include <hidden.cuh>

#include "api/scale.h"

static __global__ void Product(int* out) {
  *out =
#include "body.inc"
      ;
}

void LaunchProduct(int* out) { Product<<<1, 1>>>(out); }
