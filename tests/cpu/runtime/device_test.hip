// What is particular to HIP or to the CPU device. It runs with two devices.
#include <hip/hip_runtime.h>
#include <roctracer/roctx.h>

#include <cassert>
#include <cmath>
#include <cstdlib>
#include <string>
#include <vector>

#include "tests/cpu/harness/harness.h"

namespace {

__global__ void Describe(int* out) { *out = __builtin_amdgcn_wavefrontsize(); }
__global__ void Sum(char a, double b, double* out) { *out = a + b; }
__global__ void Insist(bool condition) { assert(condition); }

template <typename T>
T Fetch(const T* on_device) {
  T value{};
  OK(hipMemcpy(&value, on_device, sizeof value, hipMemcpyDeviceToHost));
  return value;
}

template <typename T>
T* New() {
  T* pointer = nullptr;
  OK(hipMalloc(&pointer, sizeof(T)));
  return pointer;
}

}  // namespace

TEST(PropertiesAreThoseOfTheCompiledArchitecture) {
  hipDeviceProp_t properties;
  OK(hipGetDeviceProperties(&properties, 1));
  const std::string arch = properties.gcnArchName;
  EXPECT(arch == std::getenv("ARCH"));
  EXPECT_EQ(properties.major, arch == "gfx90a" ? 9 : 11);
  EXPECT_EQ(properties.multiProcessorCount, arch == "gfx90a" ? 104 : 48);
  for (const hipDeviceAttribute_t limit :
       {hipDeviceAttributeMaxSurface1D, hipDeviceAttributeMaxSurface2DLayered,
        hipDeviceAttributeMaxTexture2DLayered, hipDeviceAttributeL2CacheSize}) {
    int value = 0;
    OK(hipDeviceGetAttribute(&value, limit, 0));
    EXPECT(value >= 2048);
  }
  int* wave_size = New<int>();
  Describe<<<1, 1>>>(wave_size);
  EXPECT_EQ(properties.warpSize, Fetch(wave_size));
  EXPECT_EQ(hipGetDeviceProperties(&properties, 2), hipErrorInvalidDevice);
}

TEST(FreshMemoryIsNotZero) {
  EXPECT_EQ(Fetch(New<uint32_t>()), 0x5a5a5a5a);
  double* pooled = nullptr;
  OK(hipMallocAsync(&pooled, sizeof(double), nullptr));
  EXPECT(std::fabs(Fetch(pooled) - 1) > 1e6);
}

TEST(StaleHandlesAreErrors) {
  hipStream_t stream;
  hipEvent_t event;
  int* pointer = New<int>();
  int value = 0;
  OK(hipStreamCreate(&stream));
  OK(hipEventCreate(&event));
  OK(hipStreamDestroy(stream));
  OK(hipEventDestroy(event));
  OK(hipFree(pointer));
  EXPECT_EQ(hipStreamSynchronize(stream), hipErrorInvalidHandle);
  EXPECT_EQ(hipEventRecord(event), hipErrorInvalidHandle);
  EXPECT_EQ(hipMemcpy(&value, pointer, sizeof value, hipMemcpyDeviceToHost), hipErrorInvalidValue);
}

TEST(PeersAndContexts) {
  int* here = New<int>();
  OK(hipMemsetD32(here, 42, 1));
  OK(hipDeviceSynchronize());
  OK(hipDeviceEnablePeerAccess(1, 0));
  EXPECT_EQ(hipDeviceEnablePeerAccess(1, 0), hipErrorPeerAccessAlreadyEnabled);
  hipCtx_t context;
  OK(hipCtxCreate(&context, 0, 1));
  int* there = New<int>();
  OK(hipMemcpyPeer(there, 1, here, 0, sizeof(int)));
  EXPECT_EQ(Fetch(there), 42);
  OK(hipCtxDestroy(context));
  hipPointerAttribute_t attributes;
  OK(hipPointerGetAttributes(&attributes, there));
  EXPECT_EQ(attributes.device, 1);
  int device = -1;
  OK(hipGetDevice(&device));
  EXPECT_EQ(device, 0);
}

TEST(DriverLaunchWithPackedArguments) {
  struct {
    char a;
    double b;
    double* out;
  } packed = {3, 0.25, New<double>()};
  size_t size = sizeof packed;
  void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &packed, HIP_LAUNCH_PARAM_BUFFER_SIZE, &size,
                   HIP_LAUNCH_PARAM_END};
  hipFunction_t function;
  OK(hipGetFuncBySymbol(&function, reinterpret_cast<void*>(Sum)));
  OK(hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, extra));
  EXPECT_EQ(Fetch(packed.out), 3.25);
}

TEST(AStreamThatWaitsForAValueLetsOthersPass) {
  hipStream_t waits, writes;
  OK(hipStreamCreate(&waits));
  OK(hipStreamCreate(&writes));
  int *flag = New<int>(), *seen = New<int>();
  OK(hipMemset(flag, 0, sizeof(int)));
  OK(hipStreamWaitValue32(waits, flag, 5, hipStreamWaitValueGte));
  OK(hipMemcpyDtoDAsync(seen, flag, sizeof(int), waits));
  OK(hipStreamWriteValue32(writes, flag, 6, 0));
  EXPECT_EQ(Fetch(seen), 6);
}

TEST(PerThreadTwinsUseTheThreadsStream) {
  int* flag = New<int>();
  OK(hipStreamBeginCapture(hipStreamPerThread, hipStreamCaptureModeRelaxed));
  OK(hipMemsetAsync_spt(flag, 0, sizeof(int), nullptr));
  hipGraph_t graph;
  size_t nodes = 0;
  OK(hipStreamEndCapture_spt(nullptr, &graph));
  OK(hipGraphGetNodes(graph, nullptr, &nodes));
  EXPECT_EQ(nodes, 1);
}

TEST(AGraphKeepsItsUserObjects) {
  bool destroyed = false;
  hipUserObject_t object;
  hipGraph_t graph;
  hipGraphExec_t exec;
  OK(hipUserObjectCreate(
      &object, &destroyed, [](void* flag) { *static_cast<bool*>(flag) = true; }, 1,
      hipUserObjectNoDestructorSync));
  OK(hipGraphCreate(&graph, 0));
  OK(hipGraphRetainUserObject(graph, object, 1, hipGraphUserObjectMove));
  OK(hipGraphInstantiateWithFlags(&exec, graph, 0));
  OK(hipGraphDestroy(graph));
  EXPECT(!destroyed);
  OK(hipGraphExecDestroy(exec));
  EXPECT(destroyed);
}

TEST(AFailedAssertStaysWithItsDeviceUntilAReset) {
  OK(hipSetDevice(1));
  int* pointer = New<int>();
  Insist<<<1, 1>>>(false);
  EXPECT_EQ(hipDeviceSynchronize(), hipErrorAssert);
  EXPECT_EQ(hipGetLastError(), hipErrorAssert);
  EXPECT_EQ(hipMemset(pointer, 0, sizeof(int)), hipErrorAssert);
  EXPECT(std::string(hipGetErrorName(hipGetLastError())) == "hipErrorAssert");
  OK(hipSetDevice(0));
  OK(hipDeviceSynchronize());
  OK(hipSetDevice(1));
  OK(hipDeviceReset());
  Insist<<<1, 1>>>(true);
  OK(hipDeviceSynchronize());
  EXPECT_EQ(hipFree(pointer), hipErrorInvalidValue);
  OK(hipSetDevice(0));
}

TEST(RangesNest) {
  EXPECT_EQ(roctxRangePush("outer"), 0);
  EXPECT_EQ(roctxRangePush("inner"), 1);
  EXPECT_EQ(roctxRangePop(), 1);
  EXPECT_EQ(roctxRangePop(), 0);
  EXPECT(roctxRangePop() < 0);
}
