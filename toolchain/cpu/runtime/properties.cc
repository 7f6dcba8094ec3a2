// What the device says about itself.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstring>

#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/image.h"
#include "toolchain/cpu/runtime/occupancy.h"

using namespace rules_hip::cpu;

namespace {

// clock() and wall_clock64() count nanoseconds.
constexpr int kClockKilohertz = 1'000'000;

// What is left 0 is absent from AMD's GPUs, as cubemaps are, or from this device, as mipmaps are.
hipDeviceProp_t PropertiesOf(int id) {
  const Target& target = EmulatedTarget();
  hipDeviceProp_t p{};
  p.pciBusID = GetDevice(id).id + 1;  // The first bus is the host's own.
  std::snprintf(p.name, sizeof p.name, "rules_hip CPU device (%s)", target.id.c_str());
  std::snprintf(p.gcnArchName, sizeof p.gcnArchName, "%s", target.id.c_str());
  std::snprintf(p.uuid.bytes, sizeof p.uuid.bytes, "rules_hip-%02d", id % kMaxDevices);
  p.major = target.major;
  p.minor = target.minor;

  p.warpSize = target.wave_size;
  p.multiProcessorCount = target.model.multiprocessors;
  p.maxThreadsPerBlock = kMaxThreadsPerBlock;
  p.maxThreadsPerMultiProcessor = kMaxThreadsPerMultiprocessor;
  p.maxBlocksPerMultiProcessor = kMaxBlocksPerMultiprocessor;
  std::fill_n(p.maxThreadsDim, 3, kMaxThreadsPerBlock);
  p.maxGridSize[0] = INT_MAX;
  p.maxGridSize[1] = p.maxGridSize[2] = 65536;
  p.regsPerBlock = p.regsPerMultiprocessor = 65536;

  p.totalGlobalMem = DeviceMemoryBytes();
  p.totalConstMem = p.memPitch = INT_MAX;
  p.sharedMemPerBlock = p.sharedMemPerBlockOptin = target.shared_bytes;
  p.sharedMemPerMultiprocessor = p.maxSharedMemoryPerMultiProcessor = target.shared_bytes;
  p.textureAlignment = p.texturePitchAlignment = p.surfaceAlignment = kAllocationAlignment;
  p.maxTexture1DLinear = INT_MAX;
  p.maxTexture1D = p.maxSurface1D = kMaxImageExtent;
  for (int* plane : {p.maxTexture2D, p.maxSurface2D, p.maxTexture1DLayered, p.maxSurface1DLayered})
    std::fill_n(plane, 2, kMaxImageExtent);
  for (int* volume :
       {p.maxTexture3D, p.maxSurface3D, p.maxTexture2DLayered, p.maxSurface2DLayered, p.maxTexture2DLinear}) {
    std::fill_n(volume, 3, kMaxImageExtent);
  }

  p.clockRate = p.clockInstructionRate = kClockKilohertz;
  p.memoryClockRate = target.model.memory_megahertz * 1000;
  p.memoryBusWidth = target.model.memory_bus_bits;
  p.ECCEnabled = target.wave_size == 64;
  p.l2CacheSize = target.model.l2_kib << 10;
  p.singleToDoublePrecisionPerfRatio = target.model.single_to_double_ratio;

  p.deviceOverlap = p.asyncEngineCount = p.concurrentKernels = p.streamPrioritiesSupported = 1;
  p.unifiedAddressing = p.canMapHostMemory = p.hostRegisterSupported = p.canUseHostPointerForRegisteredMem =
      1;
  p.managedMemory = p.concurrentManagedAccess = p.hostNativeAtomicSupported = 1;
  p.ipcEventSupported = 1;
  p.memoryPoolSupportedHandleTypes = hipMemHandleTypePosixFileDescriptor;
  p.memoryPoolsSupported = p.cooperativeLaunch = p.globalL1CacheSupported = p.localL1CacheSupported = 1;

  std::memset(&p.arch, 0xff, sizeof p.arch);
  p.arch.hasDynamicParallelism = 0;
  return p;
}

size_t AttributeOf(const hipDeviceProp_t& p, hipDeviceAttribute_t attribute) {
#define RULES_HIP_ATTRIBUTE(name, value) \
  case hipDeviceAttribute##name:         \
    return value

  switch (attribute) {
    RULES_HIP_ATTRIBUTE(AsyncEngineCount, p.asyncEngineCount);
    RULES_HIP_ATTRIBUTE(CanMapHostMemory, p.canMapHostMemory);
    RULES_HIP_ATTRIBUTE(CanUseHostPointerForRegisteredMem, p.canUseHostPointerForRegisteredMem);
    RULES_HIP_ATTRIBUTE(CanUseStreamWaitValue, 1);
    RULES_HIP_ATTRIBUTE(ClockInstructionRate, p.clockInstructionRate);
    RULES_HIP_ATTRIBUTE(ClockRate, p.clockRate);
    RULES_HIP_ATTRIBUTE(ComputeCapabilityMajor, p.major);
    RULES_HIP_ATTRIBUTE(ComputeCapabilityMinor, p.minor);
    RULES_HIP_ATTRIBUTE(ConcurrentKernels, p.concurrentKernels);
    RULES_HIP_ATTRIBUTE(ConcurrentManagedAccess, p.concurrentManagedAccess);
    RULES_HIP_ATTRIBUTE(CooperativeLaunch, p.cooperativeLaunch);
    RULES_HIP_ATTRIBUTE(DeviceOverlap, p.deviceOverlap);
    RULES_HIP_ATTRIBUTE(EccEnabled, p.ECCEnabled);
    RULES_HIP_ATTRIBUTE(FineGrainSupport, 1);
    RULES_HIP_ATTRIBUTE(GlobalL1CacheSupported, p.globalL1CacheSupported);
    RULES_HIP_ATTRIBUTE(HostNativeAtomicSupported, p.hostNativeAtomicSupported);
    RULES_HIP_ATTRIBUTE(HostRegisterSupported, p.hostRegisterSupported);
    RULES_HIP_ATTRIBUTE(ImageSupport, 1);
    RULES_HIP_ATTRIBUTE(L2CacheSize, p.l2CacheSize);
    RULES_HIP_ATTRIBUTE(LocalL1CacheSupported, p.localL1CacheSupported);
    RULES_HIP_ATTRIBUTE(ManagedMemory, p.managedMemory);
    RULES_HIP_ATTRIBUTE(MaxBlockDimX, p.maxThreadsDim[0]);
    RULES_HIP_ATTRIBUTE(MaxBlockDimY, p.maxThreadsDim[1]);
    RULES_HIP_ATTRIBUTE(MaxBlockDimZ, p.maxThreadsDim[2]);
    RULES_HIP_ATTRIBUTE(MaxBlocksPerMultiProcessor, p.maxBlocksPerMultiProcessor);
    RULES_HIP_ATTRIBUTE(MaxGridDimX, p.maxGridSize[0]);
    RULES_HIP_ATTRIBUTE(MaxGridDimY, p.maxGridSize[1]);
    RULES_HIP_ATTRIBUTE(MaxGridDimZ, p.maxGridSize[2]);
    RULES_HIP_ATTRIBUTE(MaxPitch, p.memPitch);
    RULES_HIP_ATTRIBUTE(MaxRegistersPerBlock, p.regsPerBlock);
    RULES_HIP_ATTRIBUTE(MaxRegistersPerMultiprocessor, p.regsPerMultiprocessor);
    RULES_HIP_ATTRIBUTE(MaxSharedMemoryPerBlock, p.sharedMemPerBlock);
    RULES_HIP_ATTRIBUTE(MaxSharedMemoryPerMultiprocessor, p.maxSharedMemoryPerMultiProcessor);
    RULES_HIP_ATTRIBUTE(MaxSurface1D, p.maxSurface1D);
    RULES_HIP_ATTRIBUTE(MaxSurface1DLayered, p.maxSurface1DLayered[0]);
    RULES_HIP_ATTRIBUTE(MaxSurface2D, p.maxSurface2D[0]);
    RULES_HIP_ATTRIBUTE(MaxSurface2DLayered, p.maxSurface2DLayered[0]);
    RULES_HIP_ATTRIBUTE(MaxSurface3D, p.maxSurface3D[0]);
    RULES_HIP_ATTRIBUTE(MaxTexture1DLayered, p.maxTexture1DLayered[0]);
    RULES_HIP_ATTRIBUTE(MaxTexture2DLayered, p.maxTexture2DLayered[0]);
    RULES_HIP_ATTRIBUTE(MaxTexture2DLinear, p.maxTexture2DLinear[0]);
    RULES_HIP_ATTRIBUTE(MaxThreadsDim, p.maxThreadsDim[0]);
    RULES_HIP_ATTRIBUTE(MaxTexture1DLinear, p.maxTexture1DLinear);
    RULES_HIP_ATTRIBUTE(MaxTexture1DWidth, p.maxTexture1D);
    RULES_HIP_ATTRIBUTE(MaxTexture2DHeight, p.maxTexture2D[1]);
    RULES_HIP_ATTRIBUTE(MaxTexture2DWidth, p.maxTexture2D[0]);
    RULES_HIP_ATTRIBUTE(MaxTexture3DDepth, p.maxTexture3D[2]);
    RULES_HIP_ATTRIBUTE(MaxTexture3DHeight, p.maxTexture3D[1]);
    RULES_HIP_ATTRIBUTE(MaxTexture3DWidth, p.maxTexture3D[0]);
    RULES_HIP_ATTRIBUTE(MaxThreadsPerBlock, p.maxThreadsPerBlock);
    RULES_HIP_ATTRIBUTE(MaxThreadsPerMultiProcessor, p.maxThreadsPerMultiProcessor);
    RULES_HIP_ATTRIBUTE(MemoryBusWidth, p.memoryBusWidth);
    RULES_HIP_ATTRIBUTE(MemoryClockRate, p.memoryClockRate);
    RULES_HIP_ATTRIBUTE(MemoryPoolsSupported, p.memoryPoolsSupported);
    RULES_HIP_ATTRIBUTE(MultiprocessorCount, p.multiProcessorCount);
    RULES_HIP_ATTRIBUTE(PciBusId, p.pciBusID);
    RULES_HIP_ATTRIBUTE(PhysicalMultiProcessorCount, p.multiProcessorCount);
    RULES_HIP_ATTRIBUTE(SharedMemPerBlockOptin, p.sharedMemPerBlockOptin);
    RULES_HIP_ATTRIBUTE(SharedMemPerMultiprocessor, p.sharedMemPerMultiprocessor);
    RULES_HIP_ATTRIBUTE(SingleToDoublePrecisionPerfRatio, p.singleToDoublePrecisionPerfRatio);
    RULES_HIP_ATTRIBUTE(StreamPrioritiesSupported, p.streamPrioritiesSupported);
    RULES_HIP_ATTRIBUTE(SurfaceAlignment, p.surfaceAlignment);
    RULES_HIP_ATTRIBUTE(TextureAlignment, p.textureAlignment);
    RULES_HIP_ATTRIBUTE(TexturePitchAlignment, p.texturePitchAlignment);
    RULES_HIP_ATTRIBUTE(TotalConstantMemory, p.totalConstMem);
    RULES_HIP_ATTRIBUTE(TotalGlobalMem, p.totalGlobalMem);
    RULES_HIP_ATTRIBUTE(UnifiedAddressing, p.unifiedAddressing);
    RULES_HIP_ATTRIBUTE(MemoryPoolSupportedHandleTypes, p.memoryPoolSupportedHandleTypes);
    RULES_HIP_ATTRIBUTE(VirtualMemoryManagementSupported, 1);
    RULES_HIP_ATTRIBUTE(WallClockRate, kClockKilohertz);
    RULES_HIP_ATTRIBUTE(WarpSize, p.warpSize);
#if HIP_VERSION_MAJOR >= 7
    RULES_HIP_ATTRIBUTE(NumberOfXccs, EmulatedTarget().model.chiplets);
#endif
#if HIP_VERSION >= 70200000
    RULES_HIP_ATTRIBUTE(MaxAvailableVgprsPerThread, EmulatedTarget().model.registers_per_thread);
#endif
    default:
      Require(
          static_cast<unsigned>(attribute) < hipDeviceAttributeCudaCompatibleEnd ||
          (attribute >= hipDeviceAttributeAmdSpecificBegin && attribute < hipDeviceAttributeAmdSpecificEnd));
      return 0;
  }
#undef RULES_HIP_ATTRIBUTE
}

}  // namespace

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int id) {
  return Api([&] { Deref(properties) = PropertiesOf(id); });
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int id) {
  return Api([&] {
    Deref(value) = static_cast<int>(std::min<size_t>(AttributeOf(PropertiesOf(id), attribute), INT_MAX));
  });
}

hipError_t hipDeviceComputeCapability(int* major, int* minor, hipDevice_t id) {
  return Api([&] {
    const hipDeviceProp_t properties = PropertiesOf(id);
    Deref(major) = properties.major;
    Deref(minor) = properties.minor;
  });
}

hipError_t hipDeviceGetName(char* name, int size, hipDevice_t id) {
  return Api([&] {
    Require(name != nullptr && size > 0);
    std::snprintf(name, size, "%s", PropertiesOf(id).name);
  });
}

hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t id) {
  return Api([&] { Deref(uuid) = PropertiesOf(id).uuid; });
}

hipError_t hipDeviceGetPCIBusId(char* text, int size, int id) {
  return Api([&] {
    Require(text != nullptr && size > 0);
    std::snprintf(text, size, "0000:%02x:00.0", PropertiesOf(id).pciBusID);
  });
}

hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t id) {
  return Api([&] { Deref(bytes) = PropertiesOf(id).totalGlobalMem; });
}
