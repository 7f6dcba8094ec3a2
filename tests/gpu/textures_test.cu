// Textures that an AMD GPU cannot sample, and that are sampled in software.
#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

__global__ void planar(cudaTextureObject_t texture, const float* at, float* out) {
  out[threadIdx.x] = tex2D<float2>(texture, at[2 * threadIdx.x], at[2 * threadIdx.x + 1]).y;
}

__global__ void integers(cudaTextureObject_t texture, float* out) { out[0] = tex2D<short>(texture, 2, 1); }

__global__ void layered(cudaTextureObject_t texture, float* out) {
  out[threadIdx.x] = tex2DLayered<float>(texture, 1, 1, threadIdx.x);
}

__global__ void line(cudaTextureObject_t texture, float* out) {
  out[threadIdx.x] = tex1D<float>(texture, threadIdx.x - 0.5f);
}

template <typename T>
cudaResourceDesc plane(void* data, int width, int height) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {data, cudaCreateChannelDesc<T>(), size_t(width), size_t(height), 32};
  return resource;
}

cudaResourceDesc array_of(const std::vector<float>& texels, cudaExtent extent, unsigned flags) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeArray;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  OK(cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags));
  cudaMemcpy3DParms copy = {};
  copy.extent =
      make_cudaExtent(extent.width, extent.height ? extent.height : 1, extent.depth ? extent.depth : 1);
  copy.srcPtr = make_cudaPitchedPtr(const_cast<float*>(texels.data()), extent.width * sizeof(float),
                                    extent.width, copy.extent.height);
  copy.dstArray = resource.res.array.array;
  copy.kind = cudaMemcpyHostToDevice;
  OK(cudaMemcpy3D(&copy));
  return resource;
}

template <typename Launch>
std::vector<float> sample(const cudaResourceDesc& resource, const cudaTextureDesc& sampling, size_t count,
                          Launch launch) {
  cudaTextureObject_t texture;
  cudaResourceDesc kept;
  Array<float> out(count);
  OK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  launch(texture, out.data());
  OK(cudaGetTextureObjectResourceDesc(&kept, texture));
  EXPECT(kept.resType == resource.resType);
  const std::vector<float> values = out.read();
  OK(cudaDestroyTextureObject(texture));
  return values;
}

// The second channel of the 4 by 2 texels is 0, 10, 20, 30 and 40, 50, 60, 70.
void rows_32_bytes_apart() {
  Array<float> floats{0, 0, 0, 10, 0, 20, 0, 30, 0, 40, 0, 50, 0, 60, 0, 70};
  const auto at = [&](const cudaResourceDesc& resource, const cudaTextureDesc& sampling,
                      const Array<float>& points) {
    return sample(resource, sampling, 3,
                  [&](auto texture, float* out) { planar<<<1, 3>>>(texture, points, out); });
  };
  const cudaResourceDesc resource = plane<float2>(floats, 4, 2);
  cudaTextureDesc sampling = {};
  sampling.maxAnisotropy = 1;
  EXPECT(near(at(resource, sampling, {2.9f, 1, -3, 0, 9, 9}), {60, 0, 70}));
  sampling.filterMode = cudaFilterModeLinear;
  EXPECT(near(at(resource, sampling, {1, 1, 1.75f, 0.5f, 0, 0}), {25, 12.5, 0}));
  sampling.normalizedCoords = 1;
  sampling.addressMode[1] = cudaAddressModeMirror;
  EXPECT(near(at(resource, sampling, {0, 0.25f, 1.375f, 0.25f, 0.125f, 1.25f}), {15, 10, 40}));
  sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeBorder;
  sampling.borderColor[1] = 8;
  EXPECT(near(at(resource, sampling, {0, 0.75f, 2, 2, 0.375f, 0.25f}), {24, 8, 10}));

  std::vector<unsigned char> texels(64);
  texels[32 + 2 * 3 + 1] = 51;
  Array<unsigned char> bytes(texels);
  sampling = {};
  sampling.readMode = cudaReadModeNormalizedFloat;
  EXPECT(near(at(plane<uchar2>(bytes, 16, 2), sampling, {3, 1, 3, 0, 4, 1}), {0.2, 0, 0}));

  std::vector<short> numbers(32);
  numbers[16 + 2] = -7;
  Array<short> shorts(numbers);
  EXPECT(near(sample(plane<short>(shorts, 16, 2), {}, 1,
                     [](auto texture, float* out) { integers<<<1, 1>>>(texture, out); }),
              {-7}));
}

void arrays() {
  cudaTextureDesc sampling = {};
  sampling.filterMode = cudaFilterModeLinear;
  const cudaResourceDesc layers =
      array_of({0, 1, 2, 3, 4, 5, 6, 7}, make_cudaExtent(2, 2, 2), cudaArrayLayered);
  EXPECT(near(sample(layers, sampling, 2, [](auto texture, float* out) { layered<<<1, 2>>>(texture, out); }),
              {1.5, 5.5}));
  OK(cudaFreeArray(layers.res.array.array));

  sampling = {};
  sampling.addressMode[0] = cudaAddressModeBorder;
  sampling.borderColor[0] = 9;
  const cudaResourceDesc row = array_of({1, 2}, make_cudaExtent(2, 0, 0), 0);
  EXPECT(near(sample(row, sampling, 4, [](auto texture, float* out) { line<<<1, 4>>>(texture, out); }),
              {9, 1, 2, 9}));
#ifdef __HIP__
  cudaTextureObject_t refused;
  sampling.sRGB = 1;
  EXPECT(cudaCreateTextureObject(&refused, &row, &sampling, nullptr) == cudaErrorNotSupported);
#endif
  OK(cudaFreeArray(row.res.array.array));
}

__global__ void fetch(cudaTextureObject_t texture, float* out) { *out = tex1Dfetch<float>(texture, 2); }

void longer_than_its_allocation() {
  Array<float> floats{1, 2, 3, 4};
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {floats.data(), cudaCreateChannelDesc<float>(), 1 << 20};
  EXPECT(near(sample(resource, {}, 1, [](auto texture, float* out) { fetch<<<1, 1>>>(texture, out); }), {3}));
}

int main() {
  longer_than_its_allocation();
  rows_32_bytes_apart();
  arrays();
  return finish();
}
