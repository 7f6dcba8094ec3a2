#include <hip/hip_runtime_api.h>

#include <cstdio>

hipError_t launch();

int main() {
  int count = 0;
  std::printf("count: %s\n", hipGetErrorName(hipGetDeviceCount(&count)));
  if (count == 0) std::printf("launch: %s\n", hipGetErrorName(launch()));
}
