#include "toolchain/cpu/runtime/image.h"

#include <algorithm>

#include "toolchain/cpu/runtime/capture.h"
#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/handles.h"
#include "toolchain/cpu/runtime/target.h"

namespace rules_hip::cpu {
namespace {

using Arrays = Handles<hipArray, hipErrorInvalidHandle>;
using ImageObjects = Handles<ImageObject, hipErrorInvalidValue>;

Image ImageInMemory(const hipChannelFormatDesc& format, void* data, size_t width, size_t height,
                    size_t pitch) {
  const Image image = MakeImage(format, data, {width, height, 0}, pitch);
  Require(reinterpret_cast<uintptr_t>(data) % kAllocationAlignment == 0);
  Require(CheckRange(data, (image.extent[1] - 1) * pitch + width * image.TexelBytes()) != nullptr);
  return image;
}

Image ImageOf(const hipResourceDesc& resource) {
  if (resource.resType == hipResourceTypeArray) return GetArray(resource.res.array.array).image;
  if (resource.resType == hipResourceTypeLinear) {
    const auto& line = resource.res.linear;
    const size_t texel_bytes = MakeImage(line.desc, nullptr, {1, 0, 0}, 0).TexelBytes();
    return ImageInMemory(line.desc, line.devPtr, line.sizeInBytes / texel_bytes, 0, 0);
  }
  if (resource.resType == hipResourceTypePitch2D) {
    const auto& plane = resource.res.pitch2D;
    Require(plane.pitchInBytes % kAllocationAlignment == 0);
    return ImageInMemory(plane.desc, plane.devPtr, plane.width, plane.height, plane.pitchInBytes);
  }
  FailUnimplemented("a mipmap");
}

template <typename Handle>
void CreateObject(Handle* handle, const hipResourceDesc& resource, const hipTextureDesc& sampling) {
  Require(handle != nullptr);
  const auto object = std::make_shared<ImageObject>(ImageObject{ImageOf(resource), sampling, resource});
  *handle = reinterpret_cast<Handle>(Global<ImageObjects>().Add(object));
}

hipError_t DestroyObject(void* handle) {
  return Api([&] {
    if (handle == nullptr) return;
    WaitForDevice(CurrentDevice().id);
    Global<ImageObjects>().Remove(static_cast<ImageObject*>(handle));
  });
}

const ImageObject& GetObject(void* handle) {
  return *Global<ImageObjects>().Get(static_cast<ImageObject*>(handle));
}

}  // namespace

Image MakeImage(const hipChannelFormatDesc& format, void* data, hipExtent extent, size_t pitch) {
  Image image = {format,
                 static_cast<char*>(data),
                 pitch,
                 {extent.width, std::max<size_t>(extent.height, 1), std::max<size_t>(extent.depth, 1)},
                 1 + (extent.height > 0) + (extent.depth > 0)};
  const int bits = format.x;
  Require(extent.width > 0 && format.f < hipChannelFormatKindNone);
  Require(bits == 16 || bits == 32 || (bits == 8 && format.f != hipChannelFormatKindFloat));
  Require((format.y == 0 || format.y == bits) && (format.z == 0 || format.z == format.y) &&
          format.w == format.z);
  return image;
}

hipArray& GetArray(hipArray_const_t handle) { return *Global<Arrays>().Get(const_cast<hipArray*>(handle)); }

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

// It only fills in a structure.
extern "C" hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

hipError_t hipMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* format, hipExtent extent,
                            unsigned flags) {
  return Api([&] {
    Require(array != nullptr);
    ForbidDuringCapture();
    if ((flags & hipArrayCubemap) != 0) Fail(hipErrorInvalidValue, "HIP has no cubemap arrays on AMD GPUs");
    Image image = MakeImage(Deref(format), nullptr, extent, 0);
    if ((flags & hipArrayLayered) != 0 && extent.depth > 0) --image.dimensions;
    Require(std::max({extent.width, extent.height, extent.depth}) <= kMaxImageExtent);
    image.pitch = extent.width * image.TexelBytes();
    auto memory =
        Allocate(Region::kDevice, image.pitch * image.extent[1] * image.extent[2], CurrentDevice().id);
    image.data = static_cast<char*>(Hold(memory));
    *array = Global<Arrays>().Add(std::make_shared<hipArray>(hipArray{image, extent, flags, memory}));
  });
}

hipError_t hipMallocArray(hipArray_t* array, const hipChannelFormatDesc* format, size_t width, size_t height,
                          unsigned flags) {
  return hipMalloc3DArray(array, format, {width, height, 0}, flags);
}

hipError_t hipFreeArray(hipArray_t array) {
  return Api([&] {
    if (array == nullptr) return;
    const auto memory = Release(*GetArray(array).memory);
    Global<Arrays>().Remove(array);
    WaitForDevice(memory->device);
  });
}

hipError_t hipArrayGetInfo(hipChannelFormatDesc* format, hipExtent* extent, unsigned* flags,
                           hipArray_t handle) {
  return Api([&] {
    const hipArray& array = GetArray(handle);
    SetIfWanted(format, array.image.format);
    SetIfWanted(extent, array.extent);
    SetIfWanted(flags, array.flags);
  });
}

hipError_t hipGetChannelDesc(hipChannelFormatDesc* format, hipArray_const_t array) {
  return Api([&] { Deref(format) = GetArray(array).image.format; });
}

hipError_t hipCreateTextureObject(hipTextureObject_t* texture, const hipResourceDesc* resource,
                                  const hipTextureDesc* sampling, const hipResourceViewDesc* view) {
  return Api([&] {
    if (view != nullptr || Deref(sampling).sRGB != 0) {
      FailUnimplemented("a resource view or an sRGB texture");
    }
    if (sampling->maxAnisotropy != 0 || sampling->mipmapLevelBias != 0) {
      Fail(hipErrorNotSupported, "HIP takes no anisotropy and no bias for a mipmap's level");
    }
    if (Deref(resource).resType == hipResourceTypeArray &&
        GetArray(resource->res.array.array).extent.depth > 0 && sampling->filterMode == hipFilterModeLinear &&
        EmulatedTarget().id.rfind("gfx90a", 0) == 0) {
      Fail(hipErrorNotSupported, "gfx90a cannot filter a volume or layers");
    }
    CreateObject(texture, *resource, *sampling);
  });
}

hipError_t hipCreateSurfaceObject(hipSurfaceObject_t* surface, const hipResourceDesc* resource) {
  return Api([&] {
    Require(Deref(resource).resType == hipResourceTypeArray);
    CreateObject(surface, *resource, {});
  });
}

hipError_t hipDestroyTextureObject(hipTextureObject_t texture) { return DestroyObject(texture); }

hipError_t hipDestroySurfaceObject(hipSurfaceObject_t surface) { return DestroyObject(surface); }

hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc* resource, hipTextureObject_t texture) {
  return Api([&] { Deref(resource) = GetObject(texture).resource; });
}

hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc* sampling, hipTextureObject_t texture) {
  return Api([&] { Deref(sampling) = GetObject(texture).sampling; });
}
