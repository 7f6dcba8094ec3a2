// The driver API's contexts. Every context of a device is its primary one.
#include <vector>

#include "toolchain/cpu/runtime/device.h"

using namespace rules_hip::cpu;

namespace {

// The devices that were current before each push.
thread_local std::vector<int> pushed_over;

int DeviceOf(hipCtx_t context) {
  for (int id = 0; id < DeviceCount(); ++id) {
    if (&GetDevice(id) == context) return id;
  }
  Fail(hipErrorInvalidContext);
}

// Calls `function` with the context's device.
template <typename Function>
hipError_t WithDevice(hipCtx_t context, const Function& function) {
  int id = 0;
  const hipError_t status = Api([&] { id = DeviceOf(context); });
  return status != hipSuccess ? status : function(id);
}

}  // namespace

hipError_t hipDevicePrimaryCtxRetain(hipCtx_t* context, hipDevice_t id) {
  return Api([&] { Deref(context) = &GetDevice(id); });
}

hipError_t hipDevicePrimaryCtxRelease(hipDevice_t id) {
  return Api([&] { GetDevice(id); });
}

hipError_t hipDevicePrimaryCtxGetState(hipDevice_t id, unsigned* flags, int* active) {
  return Api([&] {
    Deref(flags) = GetDevice(id).flags;
    Deref(active) = 1;
  });
}

hipError_t hipCtxCreate(hipCtx_t* context, unsigned /*flags*/, hipDevice_t id) {
  const hipError_t status = hipDevicePrimaryCtxRetain(context, id);
  return status != hipSuccess ? status : hipCtxPushCurrent(*context);
}

hipError_t hipCtxDestroy(hipCtx_t context) {
  return WithDevice(context, [](int id) {
    return !pushed_over.empty() && id == CurrentDevice().id ? hipCtxPopCurrent(nullptr) : hipSuccess;
  });
}

hipError_t hipCtxPushCurrent(hipCtx_t context) {
  return WithDevice(context, [](int id) {
    pushed_over.push_back(CurrentDevice().id);
    return hipSetDevice(id);
  });
}

hipError_t hipCtxPopCurrent(hipCtx_t* context) {
  if (pushed_over.empty()) return Record(hipErrorInvalidContext);
  SetIfWanted(context, &CurrentDevice());
  const int previous = pushed_over.back();
  pushed_over.pop_back();
  return hipSetDevice(previous);
}

hipError_t hipCtxSetCurrent(hipCtx_t context) {
  if (context != nullptr) return WithDevice(context, hipSetDevice);
  return pushed_over.empty() ? Record(hipSuccess) : hipCtxPopCurrent(nullptr);
}

hipError_t hipCtxGetCurrent(hipCtx_t* context) {
  return Api([&] { Deref(context) = &CurrentDevice(); });
}

hipError_t hipCtxGetDevice(hipDevice_t* id) { return hipGetDevice(id); }

hipError_t hipCtxGetFlags(unsigned* flags) { return hipGetDeviceFlags(flags); }

hipError_t hipCtxSynchronize() { return hipDeviceSynchronize(); }

hipError_t hipCtxEnablePeerAccess(hipCtx_t peer, unsigned flags) {
  return WithDevice(peer, [&](int id) { return hipDeviceEnablePeerAccess(id, flags); });
}

hipError_t hipCtxDisablePeerAccess(hipCtx_t peer) { return WithDevice(peer, hipDeviceDisablePeerAccess); }
