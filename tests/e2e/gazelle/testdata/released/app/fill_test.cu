#include <cstring>

#include "fill.cuh"

int main(int argc, char** argv) {
  int* value;
  if (cudaMallocManaged(&value, sizeof(int))) return 2;
  Launch(value);
  if (cudaDeviceSynchronize()) return 2;
  return *value == 7 && argc == 2 && !strcmp(argv[1], "--thorough") ? 0 : 1;
}
