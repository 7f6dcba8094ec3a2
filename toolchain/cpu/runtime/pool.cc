// Stream-ordered allocation, in streams and in graphs.
//
// A pool only keeps count. It caches no memory, so a checker sees a use after hipFreeAsync.
#include "toolchain/cpu/runtime/allocation.h"
#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/handles.h"
#include "toolchain/cpu/runtime/submit.h"

using namespace rules_hip::cpu;

struct ihipMemPoolHandle_t {
  int device = 0;
  std::shared_ptr<Usage> usage = std::make_shared<Usage>();
  uint64_t release_threshold = 0;
  int reuse_policies[3] = {1, 1, 1};
  std::shared_ptr<std::atomic<uint64_t>> opened_to;  // As its regions have it.
};

namespace {

using Pool = ihipMemPoolHandle_t;
using Pools = Handles<Pool, hipErrorInvalidValue>;

struct DevicePools {
  Pool* fallback = nullptr;
  Pool* current = nullptr;
  std::shared_ptr<Usage> graphs = std::make_shared<Usage>();
};

struct AllDevicePools {
  DevicePools of[kMaxDevices];
};

Pool& GetPool(hipMemPool_t handle) { return *Global<Pools>().Get(handle); }

int DeviceAt(const hipMemLocation& location) {
  Require(location.type == hipMemLocationTypeDevice);
  return GetDevice(location.id).id;
}

auto OpenedOnlyTo(int device) { return std::make_shared<std::atomic<uint64_t>>(uint64_t{1} << device); }

void SetAccess(std::atomic<uint64_t>& devices, const hipMemAccessDesc* list, size_t count) {
  Require(count == 0 || list != nullptr);
  for (size_t i = 0; i < count; ++i) {
    const uint64_t bit = uint64_t{1} << DeviceAt(list[i].location);
    devices = list[i].flags == hipMemAccessFlagsProtNone ? devices & ~bit : devices | bit;
  }
}

Pool* NewPool(int device) {
  Pool* pool = Global<Pools>().Add(std::make_shared<Pool>());
  pool->device = device;
  pool->opened_to = OpenedOnlyTo(device);
  return pool;
}

DevicePools& PoolsOf(int device) {
  DevicePools& pools = Global<AllDevicePools>().of[GetDevice(device).id];
  if (pools.fallback == nullptr) pools.current = pools.fallback = NewPool(device);
  return pools;
}

// A real pool would reuse memory whose hipFreeAsync is still in the queue. Here a loop that allocates and
// frees far ahead of the device would pile it up, so past a bound the host waits for the stream.
void WaitForPendingFrees(const Stream& stream) {
  constexpr size_t kMaxPendingBytes = size_t{256} << 20;
  if (!stream.capture && PendingFreeBytes() > kMaxPendingBytes) WaitForSequence(stream.sequence);
}

void MallocAsync(void** pointer, size_t size, const Pool& pool, Stream& stream) {
  Deref(pointer) = nullptr;
  if (size == 0) return;
  if (stream.capture) {
    hipMemAllocNodeParams params{};
    params.poolProps.allocType = hipMemAllocationTypePinned;
    params.poolProps.location = {hipMemLocationTypeDevice, pool.device};
    params.bytesize = size;
    const Operation operation = GraphAllocOperation(params);
    *FindRegion(operation.params.alloc.dptr)->opened_to = pool.opened_to->load();
    Submit(stream, operation);
    *pointer = operation.params.alloc.dptr;
    return;
  }
  const auto allocation = Allocate(Region::kDevice, size, pool.device);
  allocation->usage = pool.usage;
  allocation->region->opened_to = pool.opened_to;
  *pointer = Hold(allocation);
}

int& ReusePolicy(Pool& pool, hipMemPoolAttr attribute) {
  Require(attribute >= hipMemPoolReuseFollowEventDependencies &&
          attribute <= hipMemPoolReuseAllowInternalDependencies);
  return pool.reuse_policies[attribute - hipMemPoolReuseFollowEventDependencies];
}

uint64_t& Word(void* value) { return Deref(static_cast<uint64_t*>(value)); }

void ResetHighWaterMark(Usage& usage, void* value) {
  Require(Word(value) == 0);
  usage.high = usage.current;
}

}  // namespace

namespace rules_hip::cpu {

// The address is fixed when the node is made, so the memory is taken then and lasts as long as the node.
Operation GraphAllocOperation(const hipMemAllocNodeParams& params) {
  Require(params.bytesize > 0);
  const int device = DeviceAt(params.poolProps.location);
  const auto allocation = Allocate(Region::kDevice, params.bytesize, device);
  allocation->usage = PoolsOf(device).graphs;
  allocation->region->opened_to = OpenedOnlyTo(device);
  SetAccess(*allocation->region->opened_to, params.accessDescs, params.accessDescCount);
  Operation operation(hipGraphNodeTypeMemAlloc);
  operation.params.alloc = {params.poolProps, nullptr, 0, params.bytesize, allocation->base};
  operation.storage = allocation;
  return operation;
}

Operation FreeOperation(void* pointer) {
  Operation operation(hipGraphNodeTypeMemFree);
  operation.params.free.dptr = pointer;
  operation.storage = AllocationToFree(pointer).self.lock();
  return operation;
}

}  // namespace rules_hip::cpu

hipError_t hipMallocAsync(void** pointer, size_t size, hipStream_t handle) {
  return Api([&] {
    WaitForPendingFrees(GetStream(handle));
    Stream& stream = GetStream(handle);
    MallocAsync(pointer, size, *PoolsOf(stream.sequence.device).current, stream);
  });
}

hipError_t hipMallocFromPoolAsync(void** pointer, size_t size, hipMemPool_t pool, hipStream_t handle) {
  return Api([&] {
    WaitForPendingFrees(GetStream(handle));
    MallocAsync(pointer, size, GetPool(pool), GetStream(handle));
  });
}

hipError_t hipFreeAsync(void* pointer, hipStream_t stream) {
  return Work(NameOfCheckedFree(), [&] {
    if (pointer != nullptr) Submit(GetStream(stream), FreeOperation(pointer));
  });
}

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int device) {
  return Api([&] { Deref(pool) = PoolsOf(device).fallback; });
}

hipError_t hipDeviceGetMemPool(hipMemPool_t* pool, int device) {
  return Api([&] { Deref(pool) = PoolsOf(device).current; });
}

hipError_t hipDeviceSetMemPool(int device, hipMemPool_t pool) {
  return Api([&] {
    Require(GetPool(pool).device == device);
    PoolsOf(device).current = pool;
  });
}

hipError_t hipMemPoolCreate(hipMemPool_t* pool, const hipMemPoolProps* properties) {
  return Api([&] {
    Require(pool != nullptr && Deref(properties).allocType == hipMemAllocationTypePinned);
    *pool = NewPool(DeviceAt(properties->location));
  });
}

hipError_t hipMemPoolDestroy(hipMemPool_t pool) {
  return Api([&] {
    DevicePools& pools = PoolsOf(GetPool(pool).device);
    Require(pool != pools.fallback);
    if (pools.current == pool) pools.current = pools.fallback;
    Global<Pools>().Remove(pool);
  });
}

hipError_t hipMemPoolTrimTo(hipMemPool_t pool, size_t /*bytes_to_keep*/) {
  return Api([&] { GetPool(pool); });
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t handle, hipMemPoolAttr attribute, void* value) {
  return Api([&] {
    Pool& pool = GetPool(handle);
    if (attribute == hipMemPoolAttrReleaseThreshold) {
      pool.release_threshold = Word(value);
    } else if (attribute == hipMemPoolAttrUsedMemHigh || attribute == hipMemPoolAttrReservedMemHigh) {
      ResetHighWaterMark(*pool.usage, value);
    } else {
      ReusePolicy(pool, attribute) = Deref(static_cast<int*>(value));
    }
  });
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t handle, hipMemPoolAttr attribute, void* value) {
  return Api([&] {
    Pool& pool = GetPool(handle);
    if (attribute == hipMemPoolAttrReleaseThreshold) {
      Word(value) = pool.release_threshold;
    } else if (attribute == hipMemPoolAttrUsedMemHigh || attribute == hipMemPoolAttrReservedMemHigh) {
      Word(value) = pool.usage->high;
    } else if (attribute == hipMemPoolAttrUsedMemCurrent || attribute == hipMemPoolAttrReservedMemCurrent) {
      Word(value) = pool.usage->current;
    } else {
      Deref(static_cast<int*>(value)) = ReusePolicy(pool, attribute);
    }
  });
}

hipError_t hipMemPoolSetAccess(hipMemPool_t pool, const hipMemAccessDesc* list, size_t count) {
  return Api([&] { SetAccess(*GetPool(pool).opened_to, list, count); });
}

hipError_t hipMemPoolGetAccess(hipMemAccessFlags* flags, hipMemPool_t pool, hipMemLocation* location) {
  return Api([&] {
    const bool accessible = (*GetPool(pool).opened_to >> DeviceAt(Deref(location)) & 1) != 0;
    Deref(flags) = accessible ? hipMemAccessFlagsProtReadWrite : hipMemAccessFlagsProtNone;
  });
}

hipError_t hipDeviceGetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void* value) {
  return Api([&] {
    const Usage& usage = *PoolsOf(device).graphs;
    const bool high = attribute == hipGraphMemAttrUsedMemHigh || attribute == hipGraphMemAttrReservedMemHigh;
    Word(value) = high ? usage.high : usage.current;
  });
}

hipError_t hipDeviceSetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void* value) {
  return Api([&] {
    Require(attribute == hipGraphMemAttrUsedMemHigh || attribute == hipGraphMemAttrReservedMemHigh);
    ResetHighWaterMark(*PoolsOf(device).graphs, value);
  });
}

hipError_t hipDeviceGraphMemTrim(int device) {
  return Api([&] { GetDevice(device); });
}
