// Memory that a program maps itself, and memory and events that it shares with another process.
#include <cuda.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdint>
#include <string>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

constexpr int kCount = 64;

__global__ void add(int* items, int step) { items[threadIdx.x] += step; }

bool holds(const void* items, int value) {
  Ints got(kCount);
  OK(cudaMemcpy(got.data(), items, kCount * sizeof(int), cudaMemcpyDeviceToHost));
  return got == Ints(kCount, value);
}

CUmemAllocationProp on_device() {
  CUmemAllocationProp properties = {};
  properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  properties.requestedHandleTypes = CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR;
  return properties;
}

// Maps the pieces one after another.
CUdeviceptr map(const std::vector<CUmemGenericAllocationHandle>& pieces, size_t size) {
  CUdeviceptr start;
  OK(cuMemAddressReserve(&start, pieces.size() * size, 0, 0, 0));
  for (size_t i = 0; i < pieces.size(); ++i) OK(cuMemMap(start + i * size, size, 0, pieces[i], 0));
  const CUmemAccessDesc access = {on_device().location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  OK(cuMemSetAccess(start, pieces.size() * size, &access, 1));
  return start;
}

struct Handles {
  cudaIpcMemHandle_t first, second;
  cudaIpcEventHandle_t done;
  int mapped;
  size_t size;
};

void be_child(int pipe) {
  Handles handles;
  EXPECT(read(pipe, &handles, sizeof handles) == sizeof handles);
  OK(cudaFree(nullptr));
  CUmemGenericAllocationHandle piece;
  OK(cuMemImportFromShareableHandle(&piece, reinterpret_cast<void*>(intptr_t{handles.mapped}),
                                    CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR));
  add<<<1, kCount>>>(reinterpret_cast<int*>(map({piece}, handles.size)), 10);
  for (const cudaIpcMemHandle_t& handle : {handles.first, handles.second}) {
    void* items;
    OK(cudaIpcOpenMemHandle(&items, handle, cudaIpcMemLazyEnablePeerAccess));
    add<<<1, kCount>>>(static_cast<int*>(items), 10);
    OK(cudaDeviceSynchronize());
    OK(cudaIpcCloseMemHandle(items));
  }
  cudaEvent_t done;
  OK(cudaIpcOpenEventHandle(&done, handles.done));
  OK(cudaEventRecord(done));
  OK(cudaEventSynchronize(done));
}

int main(int argc, char** argv) {
  if (argc == 2) return be_child(std::stoi(argv[1])), failures;
  const Array<int> first(Ints(kCount, 1)), second(Ints(kCount, 2));
  int can_export = 0;
  OK(cuDeviceGetAttribute(&can_export, CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED, 0));
  EXPECT(can_export);
  const CUmemAllocationProp properties = on_device();
  Handles handles;
  size_t& size = handles.size;
  CUmemGenericAllocationHandle low, high;
  OK(cuMemGetAllocationGranularity(&size, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
  EXPECT(cuMemCreate(&low, size + 1, &properties, 0) == CUDA_ERROR_INVALID_VALUE);
  OK(cuMemCreate(&low, size, &properties, 0));
  OK(cuMemCreate(&high, size, &properties, 0));
  const CUdeviceptr both = map({low, high}, size), alias = map({high}, size);
  OK(cuMemExportToShareableHandle(&handles.mapped, high, CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR, 0));
  OK(cuMemRelease(low));
  OK(cuMemRelease(high));
  OK(cuMemsetD32(both, 3, 2 * size / sizeof(int)));
  int* across = reinterpret_cast<int*>(both + size) - kCount / 2;
  add<<<1, kCount>>>(across, 1);
  EXPECT(holds(across, 4));
  add<<<1, kCount / 2>>>(reinterpret_cast<int*>(both + size) + kCount / 2, 1);
  EXPECT(holds(reinterpret_cast<int*>(alias), 4));

  cudaEvent_t done;
  OK(cudaEventCreateWithFlags(&done, cudaEventInterprocess | cudaEventDisableTiming));
  OK(cudaIpcGetEventHandle(&handles.done, done));
  OK(cudaIpcGetMemHandle(&handles.first, first));
  OK(cudaIpcGetMemHandle(&handles.second, second));
  handles.mapped = dup(handles.mapped);  // One that outlasts exec.
  int ends[2], status = -1;
  OK(pipe(ends));
  EXPECT(write(ends[1], &handles, sizeof handles) == sizeof handles);
  const std::string argument = std::to_string(ends[0]);
  const pid_t child = fork();
  if (child == 0) _exit(execl(argv[0], argv[0], argument.c_str(), nullptr));
  EXPECT(waitpid(child, &status, 0) == child && status == 0);
  OK(cudaStreamWaitEvent(nullptr, done));
  EXPECT(holds(first, 11) && holds(second, 12) && holds(reinterpret_cast<int*>(alias), 14));

  OK(cuMemUnmap(both, 2 * size));
  OK(cuMemAddressFree(both, 2 * size));
  EXPECT(holds(reinterpret_cast<int*>(alias), 14));
  return finish();
}
