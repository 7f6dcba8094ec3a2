// The memset family.
#include <algorithm>
#include <cstring>

#include "toolchain/cpu/check/ranges.h"
#include "toolchain/cpu/runtime/allocation.h"
#include "toolchain/cpu/runtime/submit.h"

namespace rules_hip::cpu {
namespace {

enum class Call { kPlain, kAsync };

// As in HIP, even the plain form waits only when the host can see the memory.
void Fill(const hipMemsetParams& params, Call call, hipStream_t handle) {
  if (params.width == 0 || params.height == 0) return;
  WaitForRoom();
  Stream& stream = GetStream(handle);
  Submit(stream, FillOperation(params));
  if (call == Call::kPlain && !FindAllocation(params.dst)->IsOnDevice()) Synchronize(stream);
}

template <typename Element>
hipError_t FillPlane(void* to, size_t pitch, Element value, size_t width, size_t height, Call call,
                     hipStream_t stream = nullptr) {
  return Work("fill", [&] { Fill({to, sizeof(Element), height, pitch, value, width}, call, stream); });
}

template <typename Element>
hipError_t FillLine(void* to, Element value, size_t count, Call call, hipStream_t stream = nullptr) {
  return FillPlane(to, count * sizeof(Element), value, count, 1, call, stream);
}

hipError_t FillVolume(hipPitchedPtr to, int value, hipExtent extent, Call call,
                      hipStream_t stream = nullptr) {
  hipError_t status = Record(hipSuccess);
  for (size_t z = 0; z < extent.depth && status == hipSuccess; ++z) {
    char* plane = static_cast<char*>(to.ptr) + z * to.ysize * to.pitch;
    status = FillPlane<uint8_t>(plane, to.pitch, value, extent.width, extent.height, call, stream);
  }
  return status;
}

}  // namespace

Operation FillOperation(const hipMemsetParams& params) {
  Require(params.elementSize == 1 || params.elementSize == 2 || params.elementSize == 4);
  Require(params.width > 0 && params.height > 0);
  const size_t row = params.width * params.elementSize;
  Require(params.height == 1 || row <= params.pitch);
  if (CheckRange(params.dst, (params.height - 1) * params.pitch + row) == nullptr) {
    Fail(hipErrorInvalidValue, "cannot set %p: it is not live device memory", params.dst);
  }
  Operation operation(hipGraphNodeTypeMemset);
  operation.params.memset = params;
  return operation;
}

void RunFill(const hipMemsetParams& params) {
  for (size_t y = 0; y < params.height; ++y) {
    void* row = static_cast<char*>(params.dst) + y * params.pitch;
    if (params.elementSize == 1) {
      std::memset(row, static_cast<int>(params.value), params.width);
    } else if (params.elementSize == 2) {
      std::fill_n(static_cast<uint16_t*>(row), params.width, static_cast<uint16_t>(params.value));
    } else {
      std::fill_n(static_cast<uint32_t*>(row), params.width, params.value);
    }
  }
}

void CheckFillAccesses(const hipMemsetParams& params, RangeCheck& check) {
  for (size_t y = 0; y < params.height; ++y) {
    check.Write(static_cast<char*>(params.dst) + y * params.pitch, params.width * params.elementSize);
  }
}

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

hipError_t hipMemset(void* to, int value, size_t bytes) {
  return FillLine<uint8_t>(to, value, bytes, Call::kPlain);
}

hipError_t hipMemsetAsync(void* to, int value, size_t bytes, hipStream_t stream) {
  return FillLine<uint8_t>(to, value, bytes, Call::kAsync, stream);
}

hipError_t hipMemsetD8(hipDeviceptr_t to, unsigned char value, size_t count) {
  return FillLine(to, value, count, Call::kPlain);
}

hipError_t hipMemsetD8Async(hipDeviceptr_t to, unsigned char value, size_t count, hipStream_t stream) {
  return FillLine(to, value, count, Call::kAsync, stream);
}

hipError_t hipMemsetD16(hipDeviceptr_t to, unsigned short value, size_t count) {
  return FillLine(to, value, count, Call::kPlain);
}

hipError_t hipMemsetD16Async(hipDeviceptr_t to, unsigned short value, size_t count, hipStream_t stream) {
  return FillLine(to, value, count, Call::kAsync, stream);
}

hipError_t hipMemsetD32(hipDeviceptr_t to, int value, size_t count) {
  return FillLine<uint32_t>(to, value, count, Call::kPlain);
}

hipError_t hipMemsetD32Async(hipDeviceptr_t to, int value, size_t count, hipStream_t stream) {
  return FillLine<uint32_t>(to, value, count, Call::kAsync, stream);
}

hipError_t hipMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return FillPlane<uint8_t>(to, pitch, value, width, height, Call::kPlain);
}

hipError_t hipMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                            hipStream_t stream) {
  return FillPlane<uint8_t>(to, pitch, value, width, height, Call::kAsync, stream);
}

hipError_t hipMemset3D(hipPitchedPtr to, int value, hipExtent extent) {
  return FillVolume(to, value, extent, Call::kPlain);
}

hipError_t hipMemset3DAsync(hipPitchedPtr to, int value, hipExtent extent, hipStream_t stream) {
  return FillVolume(to, value, extent, Call::kAsync, stream);
}
