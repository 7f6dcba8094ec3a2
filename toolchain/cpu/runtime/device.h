// The devices that the runtime shows. They share the host's memory and one set of worker threads.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_DEVICE_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_DEVICE_H_

#include <cstddef>
#include <cstdint>

#include "toolchain/cpu/engine/settings.h"
#include "toolchain/cpu/runtime/api.h"

// A device and its primary context are one thing, as they are in HIP.
struct ihipCtx_t {
  int id = 0;
  unsigned flags = 0;
  // A kernel's failure. It stays until the device is reset, and no further work runs.
  hipError_t fault = hipSuccess;
  size_t allocated_bytes = 0;
  uint64_t enabled_peers = 0;  // One bit per device.
  // Indexed by hipLimit_t. Kernels here have no such limits; the values are kept to be read back.
  size_t limits[3] = {1024, size_t{1} << 20, size_t{8} << 20};
  hipFuncCache_t cache_config = hipFuncCachePreferNone;
};

namespace rules_hip::cpu {

using Device = ihipCtx_t;

int DeviceCount();
Device& GetDevice(int id);
Device& CurrentDevice();

// Its enabled_peers, for work that runs without the runtime's lock.
uint64_t PeersOf(int id);

void RequireNoFault(Device& device);

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_DEVICE_H_
