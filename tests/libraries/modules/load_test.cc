// A module from a file and from memory, each with variables of its own.
#include <cuda.h>

#include <fstream>
#include <iterator>
#include <string>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

int read_variable(CUmodule module, const char* name) {
  CUdeviceptr address;
  size_t size;
  int value;
  OK(cuModuleGetGlobal(&address, &size, module, name));
  OK(cuMemcpyDtoH(&value, address, size));
  return value;
}

template <typename T>
void launch(CUmodule module, const char* name, int threads, T* items) {
  CUfunction kernel;
  void* arguments[] = {&items};
  OK(cuModuleGetFunction(&kernel, module, name));
  // More than CUDA gives unasked.
  constexpr int kShared = 56 << 10;
  OK(cuFuncSetAttribute(kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, kShared));
  OK(cuFuncSetCacheConfig(kernel, CU_FUNC_CACHE_PREFER_SHARED));
  EXPECT(cuFuncSetAttribute(kernel, CU_FUNC_ATTRIBUTE_NUM_REGS, 32) == CUDA_ERROR_INVALID_VALUE);
  OK(cuLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, kShared, nullptr, arguments, nullptr));
}

void use(CUmodule module, int factor) {
  CUdeviceptr address;
  OK(cuModuleGetGlobal(&address, nullptr, module, "factor"));
  EXPECT(read_variable(module, "factor") == 1);
  OK(cuMemcpyHtoD(address, &factor, sizeof factor));
  const Array<int> items(Ints(64, 1));
  const Array<float> square{9};
  launch(module, "sum_warps", 64, items.data());
  launch(module, "_Z4rootPf", 1, square.data());
  EXPECT(items.read() == Ints(64, 32 * factor + 7) && square.read()[0] == 3);
  EXPECT(read_variable(module, "launches") == 1 && read_variable(module, "total") == 101);
  CUfunction missing;
  EXPECT(cuModuleGetFunction(&missing, module, "root") == CUDA_ERROR_NOT_FOUND);
}

// A block of over 96 threads would need more shared memory than any GPU has.
void size_by_shared_memory(CUmodule module) {
  CUfunction fill;
  int grid = 0, block = 0;
  OK(cuModuleGetFunction(&fill, module, "fill"));
  OK(cuOccupancyMaxPotentialBlockSize(
      &grid, &block, fill, [](int threads) -> size_t { return threads > 96 ? 1 << 20 : 8192; }, 0, 500));
  EXPECT(block == 96 && grid > 0);
}

void launch_the_old_way(CUmodule module) {
  const Array<float> items(4);
  float* address = items;
  CUfunction fill;
  OK(cuModuleGetFunction(&fill, module, "fill"));
  OK(cuParamSeti(fill, 0, 3));
  OK(cuParamSetf(fill, 4, 0.5f));
  OK(cuParamSetv(fill, 8, &address, sizeof address));
  OK(cuParamSetSize(fill, 16));
  OK(cuFuncSetBlockShape(fill, 2, 1, 1));
  OK(cuLaunchGrid(fill, 2, 1));
  OK(cuParamSeti(fill, 0, 7));
  OK(cuLaunch(fill));
  EXPECT(near(items.read(), {7, 7, 3.5, 3.5}));
}

int main() {
  OK(cudaFree(nullptr));
  std::ifstream file("kernels.ptx", std::ios::binary);
  const std::string image(std::istreambuf_iterator<char>(file), {});
  CUmodule first, second, none;
  OK(cuModuleLoad(&first, "kernels.ptx"));
  OK(cuModuleLoadData(&second, image.c_str()));
  use(first, 2);
  use(second, 3);
  launch_the_old_way(second);
  size_by_shared_memory(second);
  OK(cuModuleUnload(first));
  OK(cuModuleLoadDataEx(&first, image.c_str(), 0, nullptr, nullptr));
  use(first, 4);
  EXPECT(cuModuleLoad(&none, "absent.ptx") == CUDA_ERROR_FILE_NOT_FOUND);
  EXPECT(cuModuleLoadData(&none, ".version") != CUDA_SUCCESS);
  return finish();
}
