// The driver API, from a file that the host compiler builds.
#include <cuda.h>

#include <cstring>
#include <type_traits>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

static_assert(std::is_integral<CUdeviceptr>::value, "programs do arithmetic on device addresses");
static_assert(std::is_same<CUstream, cudaStream_t>::value, "the two APIs share their streams");
static_assert(std::is_same<decltype(cuInit(0)), CUresult>::value, "a renamed function returns a CUresult");
static_assert(std::is_same<decltype(CUDA_SUCCESS), CUresult>::value, "HIP has a macro of this name");
static_assert(!std::is_same<CUresult, cudaError_t>::value, "programs overload on the two");
static_assert(CUDA_VERSION == CUDART_VERSION, "one toolkit has one version");

void device_agrees_with_runtime(CUdevice device) {
  cudaDeviceProp prop;
  OK(cudaGetDeviceProperties(&prop, 0));
  int lanes = 0, major = 0;
  OK(cuDeviceGetAttribute(&lanes, CU_DEVICE_ATTRIBUTE_WARP_SIZE, device));
  OK(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device));
  EXPECT(lanes == 32 && major == prop.major);
}

void errors_keep_their_names() {
  CUdevice device;
  const CUresult status = cuDeviceGet(&device, 1000);
  EXPECT(status == CUDA_ERROR_INVALID_DEVICE);
  const char* text = nullptr;
  OK(cuGetErrorName(status, &text));
  EXPECT(std::strcmp(text, "CUDA_ERROR_INVALID_DEVICE") == 0);
  OK(cuGetErrorString(status, &text));
  EXPECT(text && *text);
  EXPECT(cuGetErrorName(static_cast<CUresult>(997), &text) == CUDA_ERROR_INVALID_VALUE && !text);
}

void addresses_are_integers() {
  const Ints in = {1, 2, 3, 4};
  Ints out(8);
  CUdeviceptr address = 0, base = 0;
  size_t size = 0;
  OK(cuMemAlloc(&address, 8 * sizeof(int)));
  OK(cuMemsetD32(address, 9, 8));
  OK(cuMemcpyHtoD(address + sizeof(int), in.data(), 4 * sizeof(int)));
  OK(cuMemcpyDtoD(address + 6 * sizeof(int), address + 2 * sizeof(int), sizeof(int)));
  CUcontext context;
  OK(cuCtxGetCurrent(&context));
  OK(cuMemcpyPeer(address + 7 * sizeof(int), context, address + 6 * sizeof(int), context, sizeof(int)));
  OK(cuMemsetD32(address + 6 * sizeof(int), 9, 1));
  OK(cuCtxSynchronize());
  OK(cuMemcpyDtoH(out.data(), address, 8 * sizeof(int)));
  EXPECT(out == Ints{9, 1, 2, 3, 4, 9, 9, 2});

  OK(cuMemGetAddressRange(&base, &size, address + 5));
  EXPECT(base == address && size >= 8 * sizeof(int));

  // Columns 1 and 2 of two rows of four.
  Ints part(4);
  CUDA_MEMCPY2D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.srcDevice = address;
  copy.srcXInBytes = sizeof(int);
  copy.srcPitch = 4 * sizeof(int);
  copy.dstMemoryType = CU_MEMORYTYPE_HOST;
  copy.dstHost = part.data();
  copy.dstPitch = copy.WidthInBytes = 2 * sizeof(int);
  copy.Height = 2;
  OK(cuMemcpy2DUnaligned(&copy));
  EXPECT(part == Ints{1, 2, 9, 9});
  OK(cuMemFree(address));
}

void callbacks_get_a_driver_status() {
  CUstream stream;
  CUresult seen = CUDA_ERROR_UNKNOWN;
  const CUstreamCallback note = [](CUstream, CUresult status, void* out) {
    *static_cast<CUresult*>(out) = status;
  };
  OK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  OK(cuStreamAddCallback(stream, note, &seen, 0));
  OK(cuStreamSynchronize(stream));
  EXPECT(seen == CUDA_SUCCESS);
  OK(cuStreamDestroy(stream));
}

int main() {
  CUdevice device;
  CUcontext context;
  OK(cuInit(0));
  OK(cuDeviceGet(&device, 0));
  OK(cuDevicePrimaryCtxRetain(&context, device));
  OK(cuCtxSetCurrent(context));
  device_agrees_with_runtime(device);
  errors_keep_their_names();
  addresses_are_integers();
  callbacks_get_a_driver_status();

  CUcontext second, current;
  OK(cuCtxCreate(&second, nullptr, 0, device));
  OK(cuCtxGetCurrent(&current));
  EXPECT(current == second);
  OK(cuCtxDestroy(second));
  // Neither deprecated nor nodiscard.
  cuDevicePrimaryCtxRelease(device);
  return finish();
}
