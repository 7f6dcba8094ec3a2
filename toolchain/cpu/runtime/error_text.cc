// The names and descriptions of error codes.
#include <hip/hip_runtime_api.h>

namespace {

struct ErrorText {
  hipError_t error;
  const char* text;
};

// Where codes share a value, the first is the one that HIP reports.
constexpr ErrorText kNames[] = {
#define RULES_HIP_ENUMERATOR(name) {name, #name},
#include "toolchain/cpu/runtime/error_names.inc"
#undef RULES_HIP_ENUMERATOR
};

// The codes that this runtime can return. Any other is described by its name.
constexpr ErrorText kDescriptions[] = {
    {hipSuccess, "no error"},
    {hipErrorInvalidValue, "invalid argument"},
    {hipErrorOutOfMemory, "out of memory"},
    {hipErrorNotInitialized, "initialization error"},
    {hipErrorInvalidConfiguration, "invalid configuration argument"},
    {hipErrorInvalidPitchValue, "invalid pitch argument"},
    {hipErrorInvalidSymbol, "invalid device symbol"},
    {hipErrorInvalidDevicePointer, "invalid device pointer"},
    {hipErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"},
    {hipErrorMissingConfiguration, "__global__ function call is not configured"},
    {hipErrorInvalidDeviceFunction, "invalid device function"},
    {hipErrorNoDevice, "no ROCm-capable device is detected"},
    {hipErrorInvalidDevice, "invalid device ordinal"},
    {hipErrorInvalidContext, "invalid device context"},
    {hipErrorUnsupportedLimit, "limit is not supported on this architecture"},
    {hipErrorInvalidHandle, "invalid resource handle"},
    {hipErrorIllegalState, "the operation cannot be performed in the present state"},
    {hipErrorNotFound, "named symbol not found"},
    {hipErrorNotReady, "device not ready"},
    {hipErrorIllegalAddress, "an illegal memory access was encountered"},
    {hipErrorLaunchOutOfResources, "too many resources requested for launch"},
    {hipErrorLaunchTimeOut, "the launch timed out and was terminated"},
    {hipErrorPeerAccessAlreadyEnabled, "peer access is already enabled"},
    {hipErrorPeerAccessNotEnabled, "peer access has not been enabled"},
    {hipErrorContextIsDestroyed, "context is destroyed"},
    {hipErrorAssert, "device-side assert triggered"},
    {hipErrorHostMemoryAlreadyRegistered, "part or all of the requested memory range is already mapped"},
    {hipErrorHostMemoryNotRegistered, "pointer does not correspond to a registered memory region"},
    {hipErrorLaunchFailure, "unspecified launch failure"},
    {hipErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"},
    {hipErrorNotSupported, "operation not supported"},
    {hipErrorStreamCaptureUnsupported, "operation not permitted when stream is capturing"},
    {hipErrorStreamCaptureInvalidated, "operation failed due to a previous error during capture"},
    {hipErrorStreamCaptureMerge, "operation would result in a merge of separate capture sequences"},
    {hipErrorStreamCaptureUnmatched, "capture was not ended in the same stream as it began"},
    {hipErrorStreamCaptureUnjoined, "capturing stream has unjoined work"},
    {hipErrorStreamCaptureIsolation, "dependency created on uncaptured work in another stream"},
    {hipErrorStreamCaptureImplicit, "operation would make the legacy stream depend on a capturing stream"},
    {hipErrorCapturedEvent, "operation not permitted on an event last recorded in a capturing stream"},
    {hipErrorStreamCaptureWrongThread, "a capture must end in the thread that began it"},
    {hipErrorGraphExecUpdateFailure, "the graph differs too much from the instantiated one to update it"},
    {hipErrorUnknown, "unknown error"},
};

template <size_t kCount>
const char* Find(const ErrorText (&table)[kCount], hipError_t error, const char* otherwise) {
  for (const ErrorText& entry : table) {
    if (entry.error == error) return entry.text;
  }
  return otherwise;
}

hipError_t ReturnText(hipError_t error, const char* text, const char** out) {
  if (out == nullptr || Find(kNames, error, nullptr) == nullptr) return hipErrorInvalidValue;
  *out = text;
  return hipSuccess;
}

}  // namespace

const char* hipGetErrorName(hipError_t error) { return Find(kNames, error, "hipErrorUnknown"); }

const char* hipGetErrorString(hipError_t error) {
  return Find(kDescriptions, error, Find(kNames, error, "unknown error"));
}

hipError_t hipDrvGetErrorName(hipError_t error, const char** name) {
  return ReturnText(error, hipGetErrorName(error), name);
}

hipError_t hipDrvGetErrorString(hipError_t error, const char** text) {
  return ReturnText(error, hipGetErrorString(error), text);
}
