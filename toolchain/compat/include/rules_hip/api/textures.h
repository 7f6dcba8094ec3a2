// Texture objects. One that an AMD GPU cannot sample is sampled in software, by device/textures.h.
#ifndef RULES_HIP_API_TEXTURES_H_
#define RULES_HIP_API_TEXTURES_H_

#include <stdio.h>

// The handle of such a texture is the address of one of these in device memory, with a bit that no address
// has. Code that does not know of it therefore faults.
#define RULES_HIP_SOFT_TEXTURE ((uintptr_t)1 << 62)

typedef struct {
  hipResourceDesc resource;
  hipTextureDesc sampling;
  // For an array, the hardware's texture, which gives single texels.
  uintptr_t texels;
  // Layers are the third extent, and do not count among the dimensions.
  int extent[3], dimensions, layered;
} rulesHipSoftTexture;

static inline rulesHipSoftTexture* rulesHipSoftTextureAt(cudaTextureObject_t texture) {
  const uintptr_t bits = (uintptr_t)texture;
  return bits & RULES_HIP_SOFT_TEXTURE ? (rulesHipSoftTexture*)(bits ^ RULES_HIP_SOFT_TEXTURE) : NULL;
}

// HIP's only border colour is zero.
static inline int rulesHipHasBorderColor(const rulesHipSoftTexture* soft) {
  const float zeros[4] = {0, 0, 0, 0};
  int bordered = 0;
  for (int axis = 0; axis < soft->dimensions; ++axis) {
    bordered |= soft->sampling.addressMode[axis] == hipAddressModeBorder;
  }
  return bordered && memcmp(soft->sampling.borderColor, zeros, sizeof zeros) != 0;
}

// Fills in the texture's shape, and returns whether it needs software.
static inline int rulesHipNeedsSoftware(rulesHipSoftTexture* soft) {
  const hipResourceDesc* resource = &soft->resource;
  hipExtent extent = {0, 0, 0};
  unsigned flags = 0;
  int refused = 0;
  if (resource->resType == hipResourceTypePitch2D) {
    extent.width = resource->res.pitch2D.width, extent.height = resource->res.pitch2D.height;
    // NVIDIA's GPUs take any multiple of 32.
    refused = resource->res.pitch2D.pitchInBytes % 256 != 0 && resource->res.pitch2D.pitchInBytes % 32 == 0;
  } else if (resource->resType == hipResourceTypeArray && resource->res.array.array) {
    hipChannelFormatDesc format;
    if (hipArrayGetInfo(&format, &extent, &flags, resource->res.array.array) != hipSuccess) return 0;
    refused =
        extent.depth > 0 && soft->sampling.filterMode == hipFilterModeLinear && rulesHipDeviceIs("gfx90a");
  }
  soft->extent[0] = (int)extent.width;
  soft->extent[1] = extent.height > 0 ? (int)extent.height : 1;
  soft->extent[2] = extent.depth > 0 ? (int)extent.depth : 1;
  soft->layered = (flags & hipArrayLayered) != 0;
  soft->dimensions = 1 + (extent.height > 0) + (extent.depth > 0 && !soft->layered);
  return extent.width > 0 && !(flags & hipArrayTextureGather) && (refused || rulesHipHasBorderColor(soft));
}

// CUDA lets a linear texture reach past the end of its allocation, and HIP does not.
static inline void rulesHipKeepInAllocation(hipResourceDesc* resource) {
  hipPointerAttribute_t where;
  hipDeviceptr_t base;
  size_t size;
  if (resource->resType != hipResourceTypeLinear || !resource->res.linear.devPtr ||
      hipPointerGetAttributes(&where, resource->res.linear.devPtr) != hipSuccess ||
      where.type != hipMemoryTypeDevice ||
      hipMemGetAddressRange(&base, &size, resource->res.linear.devPtr) != hipSuccess)
    return;
  size -= (char*)resource->res.linear.devPtr - (char*)base;
  if (resource->res.linear.sizeInBytes > size) resource->res.linear.sizeInBytes = size;
}

static inline cudaError_t cudaCreateTextureObject(cudaTextureObject_t* texture,
                                                  const cudaResourceDesc* resource,
                                                  const cudaTextureDesc* sampling,
                                                  const struct cudaResourceViewDesc* view) {
  if (!texture || !resource || !sampling) return hipCreateTextureObject(texture, resource, sampling, view);
  rulesHipSoftTexture soft;
  memset(&soft, 0, sizeof soft);
  soft.resource = *resource, soft.sampling = *sampling;
  hipTextureDesc plain = *sampling;
  // These choose among the levels of a mipmap, and HIP refuses them even where there is only one.
  if (resource->resType != hipResourceTypeMipmappedArray) plain.maxAnisotropy = 0, plain.mipmapLevelBias = 0;
  if (!rulesHipNeedsSoftware(&soft) || view || sampling->sRGB) {
    if (resource->resType != hipResourceTypeLinear && rulesHipHasBorderColor(&soft)) {
      fprintf(stderr,
              "rules_hip: on an AMD GPU, the border of a texture with a mipmap, a view, sRGB or gathering is "
              "zero. Set its borderColor to that, or use another address mode.\n");
      return hipErrorNotSupported;
    }
    rulesHipKeepInAllocation(&soft.resource);
    return hipCreateTextureObject(texture, &soft.resource, &plain, view);
  }

  cudaTextureObject_t texels = 0;
  void* copy = NULL;
  cudaError_t status = hipSuccess;
  plain.filterMode = hipFilterModePoint;
  if (resource->resType == hipResourceTypeArray)
    status = hipCreateTextureObject(&texels, resource, &plain, NULL);
  soft.texels = (uintptr_t)texels;
  if (status == hipSuccess) status = hipMalloc(&copy, sizeof soft);
  if (status == hipSuccess) status = hipMemcpy(copy, &soft, sizeof soft, hipMemcpyHostToDevice);
  if (status == hipSuccess) {
    *texture = (cudaTextureObject_t)((uintptr_t)copy | RULES_HIP_SOFT_TEXTURE);
  } else {
    (void)hipFree(copy), (void)hipDestroyTextureObject(texels);
  }
  return status;
}

static inline cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  rulesHipSoftTexture* soft = rulesHipSoftTextureAt(texture);
  if (!soft) return hipDestroyTextureObject(texture);
  uintptr_t texels = 0;
  cudaError_t status = hipMemcpy(&texels, &soft->texels, sizeof texels, hipMemcpyDeviceToHost);
  if (status == hipSuccess) status = hipFree(soft);
  return status == hipSuccess ? hipDestroyTextureObject((cudaTextureObject_t)texels) : status;
}

static inline cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc* resource,
                                                           cudaTextureObject_t texture) {
  const rulesHipSoftTexture* soft = rulesHipSoftTextureAt(texture);
  return soft ? hipMemcpy(resource, &soft->resource, sizeof *resource, hipMemcpyDeviceToHost)
              : hipGetTextureObjectResourceDesc(resource, texture);
}

static inline cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc* sampling,
                                                          cudaTextureObject_t texture) {
  const rulesHipSoftTexture* soft = rulesHipSoftTextureAt(texture);
  return soft ? hipMemcpy(sampling, &soft->sampling, sizeof *sampling, hipMemcpyDeviceToHost)
              : hipGetTextureObjectTextureDesc(sampling, texture);
}

static inline cudaError_t cudaGetTextureObjectResourceViewDesc(struct cudaResourceViewDesc* view,
                                                               cudaTextureObject_t texture) {
  return rulesHipSoftTextureAt(texture) ? hipErrorInvalidValue
                                        : hipGetTextureObjectResourceViewDesc(view, texture);
}

#endif
