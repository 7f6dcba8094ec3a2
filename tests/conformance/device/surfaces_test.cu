// A surface holds bytes, whatever its format, and each boundary mode has its own way with what lies outside.
#include <cuda_fp16.h>

#include <cstring>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

constexpr int kWidth = 4, kHeight = 3, kDepth = 2;

struct Surface {
  Surface(cudaChannelFormatDesc format, cudaExtent extent, unsigned flags = 0) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    OK(cudaMalloc3DArray(&array, &format, extent, flags | cudaArraySurfaceLoadStore));
    resource.res.array.array = array;
    OK(cudaCreateSurfaceObject(&object, &resource));
  }
  ~Surface() {
    cudaDestroySurfaceObject(object);
    cudaFreeArray(array);
  }
  cudaArray_t array;
  cudaSurfaceObject_t object;
};

template <typename T>
__global__ void copy_row(cudaSurfaceObject_t surface, T* seen) {
  seen[threadIdx.x] = surf2Dread<T>(surface, threadIdx.x * sizeof(T), 0);
  surf2Dwrite(seen[threadIdx.x], surface, threadIdx.x * sizeof(T), 1);
}

template <typename T>
void moves_bytes(cudaChannelFormatDesc format) {
  constexpr size_t kRow = kWidth * sizeof(T);
  unsigned char row[kRow], copy[kRow];
  // Some are negative, and no two are the bytes of a NaN.
  for (size_t i = 0; i < kRow; ++i) row[i] = (i * 53 + 0x81) & 0xfb;
  const Surface surface(format, make_cudaExtent(kWidth, kHeight, 0));
  const Array<T> seen(kWidth);
  OK(cudaMemcpy2DToArray(surface.array, 0, 0, row, kRow, kRow, 1, cudaMemcpyHostToDevice));
  copy_row<T><<<1, kWidth>>>(surface.object, seen);
  EXPECT(std::memcmp(seen.read().data(), row, kRow) == 0);
  OK(cudaMemcpy2DFromArray(copy, kRow, surface.array, 0, 1, kRow, 1, cudaMemcpyDeviceToHost));
  EXPECT(std::memcmp(copy, row, kRow) == 0);
}

struct Shapes {
  cudaSurfaceObject_t line, plane, volume, lines, planes;
};

__global__ void number(Shapes s) {
  const int x = threadIdx.x, y = threadIdx.y, z = threadIdx.z, value = 1000 + 100 * z + 10 * y + x;
  if (y + z == 0) surf1Dwrite(value, s.line, 4 * x);
  if (z == 0) surf2Dwrite(value, s.plane, 4 * x, y);
  if (y == 0) surf1DLayeredwrite(value, s.lines, 4 * x, z);
  surf3Dwrite(value, s.volume, 4 * x, y, z);
  surf2DLayeredwrite(value, s.planes, 4 * x, y, z);
}

__global__ void write_outside(Shapes s) {
  surf2Dwrite(7, s.plane, 400, 1, cudaBoundaryModeClamp);
  surf2Dwrite(8, s.plane, 0, -1, cudaBoundaryModeZero);
}

__global__ void read_outside(Shapes s) {
  EXPECT(surf1Dread<int>(s.line, 400, cudaBoundaryModeClamp) == 1003);
  EXPECT(surf1Dread<int>(s.line, -4, cudaBoundaryModeClamp) == 1000);
  EXPECT(surf1Dread<int>(s.line, -4, cudaBoundaryModeZero) == 0);
  EXPECT(surf2Dread<int>(s.plane, 4, 9, cudaBoundaryModeClamp) == 1021);
  EXPECT(surf2Dread<int>(s.plane, 4, kHeight, cudaBoundaryModeZero) == 0);
  EXPECT(surf2Dread<int>(s.plane, 12, 1) == 7 && surf2Dread<int>(s.plane, 0, 0) == 1000);
  EXPECT(surf3Dread<int>(s.volume, 8, -1, 9, cudaBoundaryModeClamp) == 1102);
  EXPECT(surf1DLayeredread<int>(s.lines, 400, 1, cudaBoundaryModeClamp) == 1103);
  EXPECT(surf1DLayeredread<int>(s.lines, 4, 9, cudaBoundaryModeClamp) == 1101);
  EXPECT(surf2DLayeredread<int>(s.planes, 4, 9, 9, cudaBoundaryModeClamp) == 1121);
  EXPECT(surf2DLayeredread<int>(s.planes, 4, 0, kDepth, cudaBoundaryModeZero) == 0);
}

__global__ void overstep(Shapes s) { surf2Dwrite(1, s.plane, 4 * kWidth, 0); }

int main(int argc, char**) {
  moves_bytes<unsigned>(cudaCreateChannelDesc<uchar4>());
  moves_bytes<uchar4>(cudaCreateChannelDesc<float>());
  moves_bytes<char2>(cudaCreateChannelDesc<char2>());
  moves_bytes<unsigned char>(cudaCreateChannelDesc<signed char>());
  moves_bytes<unsigned short>(cudaCreateChannelDescHalf());
  moves_bytes<uint2>(cudaCreateChannelDescHalf4());
  moves_bytes<long long>(cudaCreateChannelDesc<short4>());
  moves_bytes<ushort4>(cudaCreateChannelDesc<int2>());
  moves_bytes<float4>(cudaCreateChannelDesc<float4>());

  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  const Surface line(format, {kWidth, 0, 0}), plane(format, {kWidth, kHeight, 0}),
      volume(format, {kWidth, kHeight, kDepth}), lines(format, {kWidth, 0, kDepth}, cudaArrayLayered),
      planes(format, {kWidth, kHeight, kDepth}, cudaArrayLayered);
  const Shapes shapes{line.object, plane.object, volume.object, lines.object, planes.object};
  number<<<1, dim3(kWidth, kHeight, kDepth)>>>(shapes);
  write_outside<<<1, 1>>>(shapes);
  read_outside<<<1, 1>>>(shapes);
  expect::collect("read_outside");
  if (argc > 1) overstep<<<1, 1>>>(shapes);
  OK(cudaDeviceSynchronize());
  return finish();
}
