// Copies. Every form becomes a three-dimensional one.
#include <cstring>

#include "toolchain/cpu/check/ranges.h"
#include "toolchain/cpu/runtime/allocation.h"
#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/image.h"
#include "toolchain/cpu/runtime/module.h"
#include "toolchain/cpu/runtime/submit.h"
#include "toolchain/cpu/runtime/target.h"
#include "toolchain/cpu/runtime/work.h"

namespace rules_hip::cpu {
namespace {

bool IsEmpty(const hipExtent& extent) { return extent.width == 0 || extent.height == 0 || extent.depth == 0; }

char* Row(const hipPitchedPtr& memory, const hipPos& start, size_t y, size_t z) {
  return static_cast<char*>(memory.ptr) + ((start.z + z) * memory.ysize + start.y + y) * memory.pitch +
         start.x;
}

template <typename Visit>
void ForEachRow(const hipMemcpy3DParms& copy, const Visit& visit) {
  for (size_t z = 0; z < copy.extent.depth; ++z) {
    for (size_t y = 0; y < copy.extent.height; ++y)
      visit(Row(copy.dstPtr, copy.dstPos, y, z), Row(copy.srcPtr, copy.srcPos, y, z));
  }
}

hipPitchedPtr MemoryOf(hipArray_const_t array) {
  const Image& image = GetArray(array).image;
  return {image.data, image.pitch, image.pitch, image.extent[1]};
}

// The same copy in terms of memory and bytes. With an array, it counts that array's texels.
hipMemcpy3DParms WithoutArrays(hipMemcpy3DParms copy) {
  size_t texel_bytes = 1;
  const auto replace = [&](hipArray_t& array, hipPitchedPtr& memory, hipPos& start) {
    if (array == nullptr) return;
    memory = MemoryOf(array);
    texel_bytes = array->image.TexelBytes();
    start.x *= texel_bytes;
    array = nullptr;
  };
  replace(copy.srcArray, copy.srcPtr, copy.srcPos);
  replace(copy.dstArray, copy.dstPtr, copy.dstPos);
  copy.extent.width *= texel_bytes;
  return copy;
}

// The allocation that one side of a copy lies in, or null for pageable host memory.
const Allocation* CheckSide(const hipPitchedPtr& memory, const hipPos& start, const hipExtent& extent) {
  Require(memory.ptr != nullptr);
  Require(extent.width <= memory.pitch, hipErrorInvalidPitchValue);
  const char* first = Row(memory, start, 0, 0);
  const char* last = Row(memory, start, extent.height - 1, extent.depth - 1);
  return CheckRange(first, last - first + extent.width);
}

// Checks a copy, and returns whether it touches pageable host memory.
bool CheckCopy(const hipMemcpy3DParms& copy) {
  Require(copy.kind <= hipMemcpyDefault || copy.kind == hipMemcpyDeviceToDeviceNoCU,
          hipErrorInvalidMemcpyDirection);
  if (IsEmpty(copy.extent)) return false;
  const Allocation* from = CheckSide(copy.srcPtr, copy.srcPos, copy.extent);
  const Allocation* to = CheckSide(copy.dstPtr, copy.dstPos, copy.extent);
  // As with CUDA, only a side that is said to be the device's has to be.
  const bool between_devices =
      copy.kind == hipMemcpyDeviceToDevice || copy.kind == hipMemcpyDeviceToDeviceNoCU;
  const bool bad_source = from == nullptr && (between_devices || copy.kind == hipMemcpyDeviceToHost);
  if (bad_source || (to == nullptr && (between_devices || copy.kind == hipMemcpyHostToDevice))) {
    FailChecked(
        Fault::kCopyDirection,
        Format("a copy from %p to %p says that its %s is on the device, but that is not live device memory.",
               copy.srcPtr.ptr, copy.dstPtr.ptr, bad_source ? "source" : "destination"));
  }
  return from == nullptr || to == nullptr;
}

// Only the queue's thread keeps the history of accesses. It may be held up by another stream, so the host
// goes on.
void CheckFinishedCopy(const hipMemcpy3DParms& copy, int device) {
  Task task = TaskFor(Operation(hipGraphNodeTypeMemcpy));
  task.sequence = {0, device, Sequence::kNonBlocking};
  task.run = [copy](const Task& self) {
    RangeCheck check(self.step);
    CheckCopyAccesses(copy, check);
    return hipSuccess;
  };
  HostHasSeen(Enqueue(std::move(task))->step->Through());
}

// On the caller's thread, so that a sanitizer's report shows the caller.
void CopyNow(const hipMemcpy3DParms& copy, hipStream_t stream = nullptr) {
  CheckCopy(copy);
  const Sequence sequence = GetStream(stream).sequence;
  Synchronize(GetStream(stream));
  {
    const Unlocked unlocked;
    const DeviceAccess access;
    RunCopy(copy);
  }
  HideDeviceMemory();
  if (EmulatedTarget().checks) CheckFinishedCopy(copy, sequence.device);
}

// As in HIP, a copy with pageable memory is over when the call returns, but for an upload of several rows.
void CopyAsync(const hipMemcpy3DParms& copy, hipStream_t handle) {
  WaitForRoom();
  Stream& stream = GetStream(handle);
  if (!stream.capture && CheckCopy(copy)) {
    const bool has_rows = copy.extent.height * copy.extent.depth > 1;
    if (!has_rows || CheckSide(copy.dstPtr, copy.dstPos, copy.extent) == nullptr)
      return CopyNow(copy, handle);
  }
  Submit(stream, CopyOperation(copy));
}

hipMemcpy3DParms PlanarCopy(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                            size_t height, hipMemcpyKind kind) {
  hipMemcpy3DParms copy{};
  copy.srcPtr = {const_cast<void*>(from), from_pitch, width, height};
  copy.dstPtr = {to, to_pitch, width, height};
  copy.extent = {width, height, 1};
  copy.kind = kind;
  return copy;
}

// The driver API's descriptions of two and three dimensions share these fields.
template <typename Description>
hipMemcpy3DParms DriverPlanarCopy(const Description& d) {
  const auto pitch = [&](size_t given) { return given != 0 ? given : d.WidthInBytes; };
  hipMemcpy3DParms copy =
      PlanarCopy(d.dstMemoryType == hipMemoryTypeHost ? d.dstHost : d.dstDevice, pitch(d.dstPitch),
                 d.srcMemoryType == hipMemoryTypeHost ? d.srcHost : d.srcDevice, pitch(d.srcPitch),
                 d.WidthInBytes, d.Height, hipMemcpyDefault);
  if (d.srcMemoryType == hipMemoryTypeArray) copy.srcPtr = MemoryOf(d.srcArray);
  if (d.dstMemoryType == hipMemoryTypeArray) copy.dstPtr = MemoryOf(d.dstArray);
  copy.srcPos = {d.srcXInBytes, d.srcY, 0};
  copy.dstPos = {d.dstXInBytes, d.dstY, 0};
  return copy;
}

hipMemcpy3DParms DriverCopy(const HIP_MEMCPY3D& d) {
  hipMemcpy3DParms copy = DriverPlanarCopy(d);
  copy.srcPos.z = d.srcZ;
  copy.dstPos.z = d.dstZ;
  if (d.srcHeight != 0) copy.srcPtr.ysize = d.srcHeight;
  if (d.dstHeight != 0) copy.dstPtr.ysize = d.dstHeight;
  copy.extent.depth = d.Depth;
  return copy;
}

hipMemcpy3DParms PeerCopy(void* to, int to_device, const void* from, int from_device, size_t bytes) {
  GetDevice(to_device);
  GetDevice(from_device);
  return LinearCopy(to, from, bytes, hipMemcpyDeviceToDevice);
}

// The place, `x` bytes into row `y`, where `bytes` of that row start.
char* InArray(hipArray_const_t array, size_t x, size_t y, size_t bytes) {
  const hipPitchedPtr memory = MemoryOf(array);
  Require(x + bytes <= memory.pitch && y < memory.ysize);
  return Row(memory, {x, y, 0}, 0, 0);
}

char* InSymbol(const void* symbol, size_t offset, size_t bytes) {
  const Allocation& variable = GetVariable(symbol);
  Require(offset <= variable.size && bytes <= variable.size - offset);
  return variable.base + offset;
}

}  // namespace

hipMemcpy3DParms LinearCopy(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  return PlanarCopy(to, bytes, from, bytes, bytes, 1, kind);
}

hipMemcpy3DParms CopyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                              hipMemcpyKind kind) {
  Require(kind != hipMemcpyDeviceToHost && kind != hipMemcpyHostToHost, hipErrorInvalidMemcpyDirection);
  return LinearCopy(InSymbol(symbol, offset, bytes), from, bytes, kind);
}

hipMemcpy3DParms CopyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                hipMemcpyKind kind) {
  Require(kind != hipMemcpyHostToDevice && kind != hipMemcpyHostToHost, hipErrorInvalidMemcpyDirection);
  return LinearCopy(to, InSymbol(symbol, offset, bytes), bytes, kind);
}

Operation CopyOperation(const hipMemcpy3DParms& params) {
  Operation operation(hipGraphNodeTypeMemcpy);
  operation.params.memcpy.copyParams = WithoutArrays(params);
  CheckCopy(operation.params.memcpy.copyParams);
  return operation;
}

void RunCopy(const hipMemcpy3DParms& copy) {
  if (IsEmpty(copy.extent)) return;
  ForEachRow(copy, [&](char* to, const char* from) { std::memmove(to, from, copy.extent.width); });
}

// Programs copy buffers that they have only partly filled, so only one with nothing in it is a mistake.
void CheckCopyAccesses(const hipMemcpy3DParms& copy, RangeCheck& check) {
  if (IsEmpty(copy.extent)) return;
  bool blank = true;
  ForEachRow(copy, [&](char* to, const char* from) {
    blank &= check.Read(from, copy.extent.width);
    check.Copy(to, from, copy.extent.width);
  });
  const char* first = Row(copy.srcPtr, copy.srcPos, 0, 0);
  if (blank && InDeviceZone(first) && !InDeviceZone(copy.dstPtr.ptr)) {
    check.ReportUnwritten(first, copy.extent.width * copy.extent.height * copy.extent.depth);
  }
}

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

// Each copy has a form that waits and one that takes a stream.
#define RULES_HIP_COPY_FUNCTIONS(name, copy, ...)           \
  hipError_t name(__VA_ARGS__) {                            \
    return Work("copy", [&] { CopyNow(copy); });            \
  }                                                         \
  hipError_t name##Async(__VA_ARGS__, hipStream_t stream) { \
    return Work("copy", [&] { CopyAsync(copy, stream); });  \
  }

#if HIP_VERSION_MAJOR >= 7
using HostSource = const void*;
#else
using HostSource = void*;
#endif

RULES_HIP_COPY_FUNCTIONS(hipMemcpy, LinearCopy(to, from, bytes, kind), void* to, const void* from,
                         size_t bytes, hipMemcpyKind kind)

RULES_HIP_COPY_FUNCTIONS(hipMemcpyHtoD, LinearCopy(to, from, bytes, hipMemcpyHostToDevice), hipDeviceptr_t to,
                         HostSource from, size_t bytes)

RULES_HIP_COPY_FUNCTIONS(hipMemcpyDtoH, LinearCopy(to, from, bytes, hipMemcpyDeviceToHost), void* to,
                         hipDeviceptr_t from, size_t bytes)

RULES_HIP_COPY_FUNCTIONS(hipMemcpyDtoD, LinearCopy(to, from, bytes, hipMemcpyDeviceToDevice),
                         hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes)

RULES_HIP_COPY_FUNCTIONS(hipMemcpyPeer, PeerCopy(to, to_device, from, from_device, bytes), void* to,
                         int to_device, const void* from, int from_device, size_t bytes)

RULES_HIP_COPY_FUNCTIONS(hipMemcpyToSymbol, CopyToSymbol(symbol, from, bytes, offset, kind),
                         const void* symbol, const void* from, size_t bytes, size_t offset,
                         hipMemcpyKind kind)

RULES_HIP_COPY_FUNCTIONS(hipMemcpyFromSymbol, CopyFromSymbol(to, symbol, bytes, offset, kind), void* to,
                         const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind)

RULES_HIP_COPY_FUNCTIONS(hipMemcpy2D, PlanarCopy(to, to_pitch, from, from_pitch, width, height, kind),
                         void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                         size_t height, hipMemcpyKind kind)

RULES_HIP_COPY_FUNCTIONS(hipMemcpy3D, WithoutArrays(Deref(params)), const hipMemcpy3DParms* params)

RULES_HIP_COPY_FUNCTIONS(hipMemcpyParam2D, DriverPlanarCopy(Deref(params)), const hip_Memcpy2D* params)

RULES_HIP_COPY_FUNCTIONS(hipDrvMemcpy3D, DriverCopy(Deref(params)), const HIP_MEMCPY3D* params)

RULES_HIP_COPY_FUNCTIONS(hipMemcpy2DToArray,
                         PlanarCopy(InArray(to, x, y, width), MemoryOf(to).pitch, from, pitch, width, height,
                                    kind),
                         hipArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                         size_t height, hipMemcpyKind kind)

RULES_HIP_COPY_FUNCTIONS(hipMemcpy2DFromArray,
                         PlanarCopy(to, pitch, InArray(from, x, y, width), MemoryOf(from).pitch, width,
                                    height, kind),
                         void* to, size_t pitch, hipArray_const_t from, size_t x, size_t y, size_t width,
                         size_t height, hipMemcpyKind kind)

#undef RULES_HIP_COPY_FUNCTIONS

// These run on from one row into the next, and an array's rows have no gaps.
hipError_t hipMemcpyToArray(hipArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                            hipMemcpyKind kind) {
  return Work("copy", [&] { CopyNow(LinearCopy(InArray(to, x, y, 0), from, bytes, kind)); });
}

hipError_t hipMemcpyFromArray(void* to, hipArray_const_t from, size_t x, size_t y, size_t bytes,
                              hipMemcpyKind kind) {
  return Work("copy", [&] { CopyNow(LinearCopy(to, InArray(from, x, y, 0), bytes, kind)); });
}

hipError_t hipDrvMemcpy2DUnaligned(const hip_Memcpy2D* params) { return hipMemcpyParam2D(params); }

hipError_t hipMemcpyWithStream(void* to, const void* from, size_t bytes, hipMemcpyKind kind,
                               hipStream_t stream) {
  return Work("copy", [&] { CopyNow(LinearCopy(to, from, bytes, kind), stream); });
}
