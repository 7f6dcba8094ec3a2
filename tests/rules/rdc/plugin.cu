#include "diamond.cuh"

static __global__ void AddThousand() { Add(1000); }

__attribute__((constructor)) static void Register() {
  plugin = [] { AddThousand<<<1, 1>>>(); };
}
