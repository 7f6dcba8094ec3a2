// The runtime API: what it says of the device, its errors, and its C++ overloads.
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>

#include <cstring>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

#if !defined(__CUDA_RUNTIME_H__) || !defined(__CUDA_RUNTIME_API_H__) || !defined(__DRIVER_TYPES_H__)
#error "projects test these include guards"
#endif

#if defined(__HIP_PLATFORM_AMD__) && (__has_include(<cudnn.h>) || !__has_include("cudnn.h"))
#error "the advice for cuDNN must be on the path for quoted includes, and on no other"
#endif

extern "C" int c_warp_size(void);
extern "C" int c_round_trip(int value);

__device__ int table[4];

__global__ void identify(int* out) {
  out[0] = warpSize;
#ifdef __CUDA_ARCH__
  out[1] = __CUDA_ARCH__;
#endif
}

template <typename T>
__global__ void add(T* values, T amount) {
  values[threadIdx.x] += amount;
}

void properties_agree_with_device_code() {
  Array<int> seen(2);
  identify<<<1, 1>>>(seen);
  const int lanes = seen.read()[0], arch = seen.read()[1];
  EXPECT(lanes == 32);

  cudaDeviceProp prop;
  OK(cudaGetDeviceProperties(&prop, 0));
  EXPECT(prop.warpSize == lanes);
  EXPECT(prop.major * 100 + prop.minor * 10 == arch);
  EXPECT(c_warp_size() == lanes);

  const auto attribute = [](cudaDeviceAttr name) {
    int value = -1;
    OK(cudaDeviceGetAttribute(&value, name, 0));
    return value;
  };
  EXPECT(attribute(cudaDevAttrWarpSize) == lanes);
  EXPECT(attribute(cudaDevAttrComputeCapabilityMajor) == prop.major);
  EXPECT(attribute(cudaDevAttrComputeCapabilityMinor) == prop.minor);
  EXPECT(attribute(cudaDevAttrMultiProcessorCount) == prop.multiProcessorCount);
  EXPECT(attribute(cudaDevAttrMaxBlocksPerMultiprocessor) == prop.maxBlocksPerMultiProcessor);

  // A program may set aside as much of the L2 cache as the device offers, even if that is none.
  EXPECT(attribute(cudaDevAttrMaxPersistingL2CacheSize) == prop.persistingL2CacheMaxSize);
  size_t set_aside = 1;
  OK(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, prop.persistingL2CacheMaxSize));
  OK(cudaDeviceGetLimit(&set_aside, cudaLimitPersistingL2CacheSize));
  EXPECT(set_aside == static_cast<size_t>(prop.persistingL2CacheMaxSize));
#if CUDART_VERSION < 13000
  OK(cudaThreadSetLimit(cudaLimitPersistingL2CacheSize, 0));
  OK(cudaThreadGetLimit(&set_aside, cudaLimitPersistingL2CacheSize));
  EXPECT(set_aside == 0);
#endif

  cudaFuncAttributes kernel;
  OK(cudaFuncGetAttributes(&kernel, identify));
  EXPECT(kernel.binaryVersion * 10 == arch);

  int runtime = 0, driver = 0;
  OK(cudaRuntimeGetVersion(&runtime));
  OK(cudaDriverGetVersion(&driver));
  EXPECT(runtime == CUDART_VERSION);
  EXPECT(driver / 1000 >= runtime / 1000);
}

void errors_keep_their_names() {
  int count = 0;
  OK(cudaGetDeviceCount(&count));
  cudaError_t cudaError = cudaSetDevice(count);
  cudaError_t last = cudaGetLastError();
  EXPECT(cudaError == cudaErrorInvalidDevice && last == cudaError);
  EXPECT(std::strcmp(cudaGetErrorName(cudaError), "cudaErrorInvalidDevice") == 0);
  EXPECT(std::strcmp(cudaGetErrorName(cudaSuccess), "cudaSuccess") == 0);
  EXPECT(std::strcmp(cudaGetErrorName(cudaErrorMemoryAllocation), "cudaErrorMemoryAllocation") == 0);

  // HIP has no such errors, but programs check for them.
  EXPECT(cudaErrorMisalignedAddress != cudaErrorIllegalInstruction);
  EXPECT(std::strcmp(cudaGetErrorName(cudaErrorMisalignedAddress), "cudaErrorMisalignedAddress") == 0);

  // Ignoring a status draws no warning.
  cudaDeviceSynchronize();
  OK(cudaProfilerStart());
  OK(cudaProfilerStop());
}

void pointers_may_be_typed() {
  int *pinned = nullptr, *mapped = nullptr, *managed = nullptr;
  OK(cudaMallocHost(&pinned, sizeof(int), cudaHostAllocMapped));
  OK(cudaHostGetDevicePointer(&mapped, pinned, 0));
  OK(cudaMallocManaged(&managed, sizeof(int)));
  *pinned = 1;
  *managed = 2;

  cudaStream_t stream;
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  OK(cudaStreamAttachMemAsync(stream, managed));
  add<<<1, 1, 0, stream>>>(mapped, 10);
  add<<<1, 1, 0, stream>>>(managed, 20);
  OK(cudaStreamSynchronize(stream));
  EXPECT(*pinned == 11 && *managed == 22);

  cudaMemLocation device = {};
  device.type = cudaMemLocationTypeDevice;
  OK(cudaMemPrefetchAsync(managed, sizeof(int), device, 0, stream));
  OK(cudaStreamSynchronize(stream));

  cudaPointerAttributes attributes;
  OK(cudaPointerGetAttributes(&attributes, pinned));
  EXPECT(attributes.type == cudaMemoryTypeHost);
  OK(cudaPointerGetAttributes(&attributes, &device));
  EXPECT(attributes.type == cudaMemoryTypeUnregistered);

  OK(cudaStreamDestroy(stream));
  OK(cudaFreeHost(pinned));
  OK(cudaFree(managed));
  EXPECT(c_round_trip(41) == 41);
}

void kernels_may_be_typed() {
  OK(cudaFuncSetAttribute(add<int>, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024));
  OK(cudaFuncSetAttribute(add<int>, cudaFuncAttributePreferredSharedMemoryCarveout,
                          cudaSharedmemCarveoutMaxShared));
  OK(cudaFuncSetCacheConfig(add<int>, cudaFuncCachePreferL1));

  int grid = 0, block = 0, resident = 0;
  OK(cudaOccupancyMaxPotentialBlockSize(&grid, &block, add<int>, 0, 128));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, add<int>, block, 0));
  EXPECT(grid > 0 && block > 0 && block <= 128 && resident > 0);

  Array<int> values{1, 2};
  int *data = values, amount = 5;
  void* arguments[] = {&data, &amount};
  OK(cudaLaunchKernel(add<int>, 1, 2, arguments));
  OK(cudaLaunchCooperativeKernel(add<int>, 1, 1, arguments));
  EXPECT(values.read() == Ints{11, 7});

  cudaLaunchAttribute attributes[2] = {};
  attributes[0].id = cudaLaunchAttributeProgrammaticStreamSerialization;
  attributes[0].val.programmaticStreamSerializationAllowed = 1;
  attributes[1].id = cudaLaunchAttributeIgnore;
  cudaLaunchConfig_t config = {};
  config.gridDim = 1, config.blockDim = 2, config.attrs = attributes, config.numAttrs = 2;
  OK(cudaLaunchKernelEx(&config, add<int>, data, short{100}));
  EXPECT(values.read() == Ints{111, 107});
}

void symbols_are_passed_by_reference() {
  const int in[] = {1, 2, 3, 4};
  Ints out(3);
  cudaEvent_t done;
  OK(cudaEventCreate(&done, cudaEventDisableTiming));
  OK(cudaMemcpyToSymbolAsync(table, in, sizeof in));
  OK(cudaMemcpyFromSymbolAsync(out.data(), table, 3 * sizeof(int), sizeof(int)));
  OK(cudaEventRecord(done));
  OK(cudaStreamWaitEvent(0, done));
  OK(cudaEventSynchronize(done));
  EXPECT(out == Ints{2, 3, 4});
  OK(cudaEventDestroy(done));
}

cudaGraph_t capture_addition(cudaStream_t stream, int* values, int amount) {
  cudaGraph_t graph, so_far = nullptr;
  cudaStreamCaptureStatus status;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  add<<<1, 1, 0, stream>>>(values, amount);
  OK(cudaStreamGetCaptureInfo(stream, &status, nullptr, &so_far));
  OK(cudaStreamEndCapture(stream, &graph));
  EXPECT(status == cudaStreamCaptureStatusActive && so_far == graph);
  return graph;
}

void graphs_have_both_signatures() {
  Array<int> value{0};
  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  cudaGraph_t one = capture_addition(stream, value, 1), ten = capture_addition(stream, value, 10);

  cudaGraphExec_t of_cuda_11, of_cuda_12;
  OK(cudaGraphInstantiate(&of_cuda_11, one, nullptr, nullptr, 0));
  OK(cudaGraphInstantiate(&of_cuda_12, one));
  cudaGraphExecUpdateResultInfo info;
  OK(cudaGraphExecUpdate(of_cuda_12, ten, &info));
  EXPECT(info.result == cudaGraphExecUpdateSuccess);
  for (cudaGraphExec_t exec : {of_cuda_11, of_cuda_12}) OK(cudaGraphLaunch(exec, stream));
  EXPECT(value.read() == Ints{11});

  cudaGraph_t copy;
  cudaGraphNode_t write, read;
  cudaGraphExec_t exec;
  const int in = 7;
  OK(cudaGraphCreate(&copy, 0));
  OK(cudaGraphAddMemcpyNodeToSymbol(&write, copy, nullptr, 0, table, &in, sizeof in, 0,
                                    cudaMemcpyHostToDevice));
  OK(cudaGraphAddMemcpyNodeFromSymbol(&read, copy, &write, 1, value, table, sizeof in, 0,
                                      cudaMemcpyDeviceToDevice));
  OK(cudaGraphInstantiateWithFlags(&exec, copy));
  OK(cudaGraphLaunch(exec, stream));
  EXPECT(value.read() == Ints{7});

  for (cudaGraphExec_t each : {of_cuda_11, of_cuda_12, exec}) OK(cudaGraphExecDestroy(each));
  for (cudaGraph_t each : {one, ten, copy}) OK(cudaGraphDestroy(each));
  OK(cudaStreamDestroy(stream));
}

int main() {
  properties_agree_with_device_code();
  errors_keep_their_names();
  pointers_may_be_typed();
  kernels_may_be_typed();
  symbols_are_passed_by_reference();
  graphs_have_both_signatures();
  return finish();
}
