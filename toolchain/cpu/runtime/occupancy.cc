// What a kernel needs, and how many of its blocks fit on the device.
#include "toolchain/cpu/runtime/occupancy.h"

#include <algorithm>

namespace rules_hip::cpu {

// Registers, which also limit a GPU, have no counterpart here.
int ActiveBlocksPerMultiprocessor(const Function& function, int block_size, size_t dynamic_shared_bytes) {
  Require(block_size > 0);
  if (static_cast<uint32_t>(block_size) > function.kernel->max_threads) return 0;
  const int wave = static_cast<int>(function.module->wave_size);
  const int waves = (block_size + wave - 1) / wave;
  const size_t blocks = std::min(kMaxBlocksPerMultiprocessor, kMaxThreadsPerMultiprocessor / wave / waves);
  const size_t shared = function.kernel->static_shared_bytes + dynamic_shared_bytes;
  return static_cast<int>(shared == 0 ? blocks : std::min(blocks, EmulatedTarget().shared_bytes / shared));
}

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

namespace {

// Only the GPU's code generator knows. This many allow the occupancy that is reported.
constexpr int kRegistersPerThread = 32;

hipFuncAttributes AttributesOf(const void* handle) {
  const Kernel& kernel = *GetFunction(handle).kernel;
  hipFuncAttributes attributes{};
  attributes.maxThreadsPerBlock = static_cast<int>(kernel.max_threads);
  attributes.numRegs = kRegistersPerThread;
  attributes.sharedSizeBytes = kernel.static_shared_bytes;
  attributes.maxDynamicSharedSizeBytes =
      static_cast<int>(EmulatedTarget().shared_bytes - kernel.static_shared_bytes);
  const Target& target = EmulatedTarget();
  attributes.binaryVersion = attributes.ptxVersion = target.major * 10 + target.minor;
  return attributes;
}

}  // namespace

hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, const void* kernel) {
  return Api([&] { Deref(attributes) = AttributesOf(kernel); });
}

hipError_t hipFuncGetAttribute(int* value, hipFunction_attribute attribute, hipFunction_t function) {
  return Api([&] {
    const hipFuncAttributes all = AttributesOf(function);
    // Indexed by hipFunction_attribute.
    const int values[HIP_FUNC_ATTRIBUTE_MAX] = {all.maxThreadsPerBlock,
                                                static_cast<int>(all.sharedSizeBytes),
                                                static_cast<int>(all.constSizeBytes),
                                                static_cast<int>(all.localSizeBytes),
                                                all.numRegs,
                                                all.ptxVersion,
                                                all.binaryVersion,
                                                all.cacheModeCA,
                                                all.maxDynamicSharedSizeBytes,
                                                all.preferredShmemCarveout};
    Require(static_cast<unsigned>(attribute) < HIP_FUNC_ATTRIBUTE_MAX);
    Deref(value) = values[attribute];
  });
}

// An AMD GPU gives a kernel all of its shared memory without being asked, so a request is only checked.
hipError_t hipFuncSetAttribute(const void* kernel, hipFuncAttribute attribute, int value) {
  return Api([&] {
    const hipFuncAttributes all = AttributesOf(kernel);
    if (attribute != hipFuncAttributeMaxDynamicSharedMemorySize) {
      return Require(attribute == hipFuncAttributePreferredSharedMemoryCarveout && value >= -1 &&
                     value <= 100);
    }
    if (value < 0 || value > all.maxDynamicSharedSizeBytes) {
      Fail(hipErrorInvalidValue, "a kernel asks for %d bytes of dynamic shared memory, and %s leaves it %d",
           value, EmulatedTarget().id.c_str(), all.maxDynamicSharedSizeBytes);
    }
  });
}

hipError_t hipFuncSetCacheConfig(const void* kernel, hipFuncCache_t config) {
  return Api([&] {
    GetFunction(kernel);
    Require(config <= hipFuncCachePreferEqual);
  });
}

hipError_t hipFuncSetSharedMemConfig(const void* kernel, hipSharedMemConfig config) {
  return Api([&] {
    GetFunction(kernel);
    Require(config <= hipSharedMemBankSizeEightByte);
  });
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel, int block_size,
                                                        size_t shared_bytes) {
  return Api(
      [&] { Deref(blocks) = ActiveBlocksPerMultiprocessor(GetFunction(kernel), block_size, shared_bytes); });
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel,
                                                                 int block_size, size_t shared_bytes,
                                                                 unsigned /*flags*/) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, block_size, shared_bytes);
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, hipFunction_t function,
                                                              int block_size, size_t shared_bytes) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, static_cast<const void*>(function), block_size,
                                                      shared_bytes);
}

hipError_t hipOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, const void* kernel,
                                             size_t shared_bytes, int block_size_limit) {
  return Api([&] {
    const Function& function = GetFunction(kernel);
    const int most = static_cast<int>(function.kernel->max_threads);
    Deref(block_size) = block_size_limit > 0 ? std::min(block_size_limit, most) : most;
    Deref(grid_size) = EmulatedTarget().model.multiprocessors *
                       ActiveBlocksPerMultiprocessor(function, *block_size, shared_bytes);
  });
}

hipError_t hipModuleOccupancyMaxPotentialBlockSize(int* grid_size, int* block_size, hipFunction_t function,
                                                   size_t shared_bytes, int block_size_limit) {
  return hipOccupancyMaxPotentialBlockSize(grid_size, block_size, static_cast<const void*>(function),
                                           shared_bytes, block_size_limit);
}

#if HIP_VERSION >= 70200000
hipError_t hipOccupancyAvailableDynamicSMemPerBlock(size_t* bytes, const void* kernel, int blocks,
                                                    int block_size) {
  return Api([&] {
    const Function& function = GetFunction(kernel);
    Require(blocks > 0 && blocks <= ActiveBlocksPerMultiprocessor(function, block_size, 0));
    Deref(bytes) = EmulatedTarget().shared_bytes / blocks - function.kernel->static_shared_bytes;
  });
}
#endif
