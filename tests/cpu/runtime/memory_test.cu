#include <cstdint>
#include <numeric>
#include <string>

#include "tests/cpu/harness/buffer.h"
#include "tests/cpu/harness/streams.h"

__device__ int table[4] = {1, 2, 3, 4};
__constant__ int multiplier;
__managed__ int shared_count = 7;

static __global__ void ScaleTable(int* out) { out[threadIdx.x] = table[threadIdx.x] *= multiplier; }
static __global__ void CountThreads() { atomicAdd(&shared_count, 1); }
static __global__ void Double(int* values) { values[threadIdx.x] *= 2; }

TEST(AllocationsAreAlignedAndCounted) {
  size_t before = 0, after = 0, total = 0;
  void* pointer = nullptr;
  OK(cudaMemGetInfo(&before, &total));
  OK(cudaMalloc(&pointer, 8 << 20));
  OK(cudaMemGetInfo(&after, &total));
  EXPECT_EQ(reinterpret_cast<uintptr_t>(pointer) % 256, 0);
  EXPECT(before - after >= 8 << 20);
  OK(cudaFree(pointer));
  FAILS(cudaMalloc(&pointer, total + 1), cudaErrorMemoryAllocation);
  OK(cudaMalloc(&pointer, 0));
  EXPECT(pointer == nullptr);
}

TEST(BadFreesAreRefused) {
  char* pointer = nullptr;
  int on_stack = 0;
  OK(cudaFree(nullptr));
  OK(cudaMalloc(&pointer, 1024));
  FAILS(cudaFree(pointer + 512), cudaErrorInvalidValue);
  FAILS(cudaFree(&on_stack), cudaErrorInvalidValue);
  OK(cudaFree(pointer));
  FAILS(cudaFree(pointer), cudaErrorInvalidValue);
}

TEST(CopiesAndFillsStayInsideTheirAllocation) {
  Buffer<char> buffer(1024);
  std::vector<char> host(4096);
  FAILS(cudaMemcpy(buffer.get(), host.data(), 1025, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  FAILS(cudaMemcpy(host.data(), buffer.get() + 1, 1024, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
  FAILS(cudaMemset(buffer.get(), 0, 1025), cudaErrorInvalidValue);
  FAILS(cudaMemcpy(buffer.get(), nullptr, 1, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  FAILS(cudaMemcpy(buffer.get(), host.data(), 1, static_cast<cudaMemcpyKind>(7)),
        cudaErrorInvalidMemcpyDirection);
  OK(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
}

TEST(PitchedPlanes) {
  char* plane = nullptr;
  size_t pitch = 0;
  OK(cudaMallocPitch(&plane, &pitch, 5, 3));
  EXPECT(pitch > 5);
  OK(cudaMemset2D(plane, pitch, '.', 5, 3));
  OK(cudaMemcpy2D(plane + pitch + 1, pitch, "ab_cd_", 3, 2, 2, cudaMemcpyHostToDevice));
  std::string text(15, ' ');
  OK(cudaMemcpy2D(text.data(), 5, plane, pitch, 5, 3, cudaMemcpyDeviceToHost));
  EXPECT(text == "......ab...cd..");
  FAILS(cudaMemcpy2D(text.data(), 4, plane, pitch, 5, 3, cudaMemcpyDeviceToHost), cudaErrorInvalidPitchValue);
  OK(cudaFree(plane));
}

TEST(PitchedVolumes) {
  cudaPitchedPtr volume;
  OK(cudaMalloc3D(&volume, make_cudaExtent(2, 2, 3)));
  OK(cudaMemset3D(volume, '.', make_cudaExtent(2, 2, 3)));
  std::string text = "ab";
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(text.data(), 1, 1, 1);
  copy.dstPtr = volume;
  copy.dstPos = make_cudaPos(1, 1, 1);
  copy.extent = make_cudaExtent(1, 1, 2);
  copy.kind = cudaMemcpyDefault;
  OK(cudaMemcpy3D(&copy));

  text.assign(12, ' ');
  copy.srcPtr = volume;
  copy.dstPtr = make_cudaPitchedPtr(text.data(), 2, 2, 2);
  copy.dstPos = make_cudaPos(0, 0, 0);
  copy.extent = make_cudaExtent(2, 2, 3);
  OK(cudaMemcpy3D(&copy));
  EXPECT(text == ".......a...b");
  OK(cudaFree(volume.ptr));
}

TEST(Symbols) {
  const int three = 3, ten = 10;
  OK(cudaMemcpyToSymbol(multiplier, &three, sizeof three));
  OK(cudaMemcpyToSymbol(table, &ten, sizeof ten, 2 * sizeof(int)));
  Buffer<int> out(4);
  ScaleTable<<<1, 4>>>(out.get());
  EXPECT((out.Read() == std::vector<int>{3, 6, 30, 12}));

  int value = 0;
  void* address = nullptr;
  size_t size = 0;
  OK(cudaMemcpyFromSymbol(&value, table, sizeof value, 3 * sizeof(int)));
  EXPECT_EQ(value, 12);
  OK(cudaGetSymbolAddress(&address, table));
  OK(cudaGetSymbolSize(&size, table));
  EXPECT_EQ(size, 4 * sizeof(int));
  OK(cudaMemcpy(&value, address, sizeof value, cudaMemcpyDeviceToHost));
  EXPECT_EQ(value, 3);
  FAILS(cudaMemcpyToSymbol(table, &ten, sizeof ten, size), cudaErrorInvalidValue);
  FAILS(cudaMemcpyToSymbol(value, &ten, sizeof ten), cudaErrorInvalidSymbol);
}

TEST(ManagedVariables) {
  EXPECT_EQ(shared_count, 7);
  shared_count = 100;
  CountThreads<<<3, 10>>>();
  OK(cudaDeviceSynchronize());
  EXPECT_EQ(shared_count, 130);
}

static cudaMemoryType TypeOf(const void* pointer) {
  cudaPointerAttributes attributes;
  OK(cudaPointerGetAttributes(&attributes, pointer));
  return attributes.type;
}

TEST(KernelsReachHostVisibleMemory) {
  int *managed = nullptr, *pinned = nullptr, *mapped = nullptr;
  std::vector<int> own(4);
  OK(cudaMallocManaged(&managed, 4 * sizeof(int)));
  OK(cudaMallocHost(&pinned, 4 * sizeof(int)));
  EXPECT_EQ(TypeOf(own.data()), cudaMemoryTypeUnregistered);
  OK(cudaHostRegister(own.data(), 4 * sizeof(int), cudaHostRegisterMapped));
  FAILS(cudaHostRegister(own.data(), 4 * sizeof(int), 0), cudaErrorHostMemoryAlreadyRegistered);
  OK(cudaHostGetDevicePointer(&mapped, own.data(), 0));

  for (int* values : {managed, pinned, own.data()}) std::iota(values, values + 4, 0);
  for (int* values : {managed, pinned, mapped}) Double<<<1, 4>>>(values);
  OK(cudaDeviceSynchronize());
  for (int* values : {managed, pinned, own.data()}) EXPECT_EQ(values[3], 6);

  EXPECT_EQ(TypeOf(managed + 1), cudaMemoryTypeManaged);
  EXPECT_EQ(TypeOf(pinned), cudaMemoryTypeHost);
  EXPECT_EQ(TypeOf(Buffer<int>(1).get()), cudaMemoryTypeDevice);
  OK(cudaHostUnregister(own.data()));
  FAILS(cudaHostUnregister(own.data()), cudaErrorHostMemoryNotRegistered);
  OK(cudaFreeHost(pinned));
  OK(cudaFree(managed));
}

static uint64_t PoolFigure(cudaMemPool_t pool, cudaMemPoolAttr attribute) {
  uint64_t bytes = 0;
  OK(cudaMemPoolGetAttribute(pool, attribute, &bytes));
  return bytes;
}

TEST(StreamOrderedAllocation) {
  cudaMemPoolProps properties = {};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  cudaMemPool_t pool;
  OK(cudaMemPoolCreate(&pool, &properties));
  OwnStream stream;
  Buffer<int> out(1);
  int* scratch = nullptr;
  OK(cudaMallocFromPoolAsync(&scratch, 1024, pool, stream));
  EXPECT_EQ(PoolFigure(pool, cudaMemPoolAttrUsedMemCurrent), 1024);
  OK(cudaMemsetAsync(scratch, 1, 1024, stream));
  Double<<<1, 1, 0, stream>>>(scratch);
  OK(cudaMemcpyAsync(out.get(), scratch, sizeof(int), cudaMemcpyDeviceToDevice, stream));
  OK(cudaFreeAsync(scratch, stream));
  EXPECT_EQ(out.Read()[0], 0x02020202);
  EXPECT_EQ(PoolFigure(pool, cudaMemPoolAttrUsedMemCurrent), 0);
  EXPECT_EQ(PoolFigure(pool, cudaMemPoolAttrUsedMemHigh), 1024);
  OK(cudaMemPoolDestroy(pool));
}
