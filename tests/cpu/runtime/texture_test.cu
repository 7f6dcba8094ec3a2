#include "tests/cpu/harness/buffer.h"

namespace {

using Floats = std::vector<float>;

__global__ void Sample2D(cudaTextureObject_t texture, float x, float y, float* out) {
  *out = tex2D<float>(texture, x, y);
}

__global__ void SampleLayer(cudaTextureObject_t texture, float* out) {
  out[threadIdx.x] = tex2DLayered<float>(texture, 1.0f, 0.5f, threadIdx.x);
}

__global__ void Fetch(cudaTextureObject_t bytes, cudaTextureObject_t fractions, float* out) {
  out[0] = tex1Dfetch<char2>(bytes, 1).y;
  out[1] = tex1Dfetch<float2>(fractions, 1).x;
  out[2] = tex1Dfetch<char2>(bytes, 2).x;
}

__global__ void Negate(cudaSurfaceObject_t surface) {
  float value;
  surf2Dread(&value, surface, threadIdx.x * sizeof(float), 1);
  surf2Dwrite(-value, surface, threadIdx.x * sizeof(float), 0);
}

// Holds 1 2 in its first row, and 10 20 in its second row or layer.
struct Array {
  explicit Array(cudaExtent extent = make_cudaExtent(2, 2, 0), unsigned flags = cudaArraySurfaceLoadStore) {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    OK(cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags));
    float values[] = {1, 2, 10, 20};
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(values, 2 * sizeof(float), 2, extent.height);
    copy.dstArray = resource.res.array.array;
    copy.extent = make_cudaExtent(2, extent.height, 2 / extent.height);
    copy.kind = cudaMemcpyHostToDevice;
    OK(cudaMemcpy3D(&copy));
  }
  ~Array() { OK(cudaFreeArray(resource.res.array.array)); }

  cudaResourceDesc resource = {cudaResourceTypeArray};
};

struct Texture {
  Texture(const cudaResourceDesc& resource, const cudaTextureDesc& sampling) {
    OK(cudaCreateTextureObject(&object, &resource, &sampling, nullptr));
  }
  ~Texture() { OK(cudaDestroyTextureObject(object)); }

  cudaTextureObject_t object = 0;
};

float SampleAt(cudaTextureAddressMode mode, cudaTextureFilterMode filter, float x, float y) {
  const Array array;
  cudaTextureDesc sampling = {{mode, mode}, filter};
  sampling.normalizedCoords = 1;
  const Texture texture(array.resource, sampling);
  Buffer<float> out(1);
  Sample2D<<<1, 1>>>(texture.object, x, y, out.get());
  return out.Read()[0];
}

}  // namespace

TEST(AddressModes) {
  EXPECT_EQ(SampleAt(cudaAddressModeClamp, cudaFilterModePoint, 7.25f, -0.25f), 2);
  EXPECT_EQ(SampleAt(cudaAddressModeWrap, cudaFilterModePoint, 1.25f, -0.25f), 10);
  EXPECT_EQ(SampleAt(cudaAddressModeMirror, cudaFilterModePoint, 1.25f, -0.75f), 20);
  EXPECT_EQ(SampleAt(cudaAddressModeBorder, cudaFilterModePoint, 1.25f, 0.25f), 0);
}

TEST(LinearFiltering) {
  EXPECT_EQ(SampleAt(cudaAddressModeClamp, cudaFilterModeLinear, 0.375f, 0.5f), (1.25 + 12.5) / 2);
  EXPECT_EQ(SampleAt(cudaAddressModeWrap, cudaFilterModeLinear, 0, 0.25f), 1.5);
}

TEST(LayersAreNotBlended) {
  const Array array(make_cudaExtent(2, 1, 2), cudaArrayLayered);
  const Texture texture(array.resource, {{}, cudaFilterModeLinear});
  Buffer<float> out(3);
  SampleLayer<<<1, 3>>>(texture.object, out.get());
  EXPECT((out.Read() == Floats{1.5, 15, 15}));
}

TEST(LinearMemoryAsIntegersAndAsFractions) {
  Buffer<signed char> bytes(std::vector<signed char>{1, 2, 127, -4});
  cudaResourceDesc resource = {cudaResourceTypeLinear};
  resource.res.linear = {bytes.get(), cudaCreateChannelDesc<char2>(), 4};
  const Texture plain(resource, {}),
      normalized(resource, {{}, cudaFilterModePoint, cudaReadModeNormalizedFloat});
  Buffer<float> out(3);
  Fetch<<<1, 1>>>(plain.object, normalized.object, out.get());
  EXPECT((out.Read() == Floats{-4, 1, 0}));
}

TEST(Surfaces) {
  const Array array;
  cudaSurfaceObject_t surface;
  OK(cudaCreateSurfaceObject(&surface, &array.resource));
  Negate<<<1, 2>>>(surface);
  Floats column(2);
  OK(cudaMemcpy2DFromArray(column.data(), sizeof(float), array.resource.res.array.array, sizeof(float), 0,
                           sizeof(float), 2, cudaMemcpyDeviceToHost));
  EXPECT((column == Floats{-20, 20}));
  OK(cudaDestroySurfaceObject(surface));
}
