#include "toolchain/cpu/runtime/api.h"

#include <sched.h>

#include <cstdarg>
#include <cstdio>
#include <new>
#include <utility>

#include "toolchain/cpu/runtime/device.h"
#include "toolchain/cpu/runtime/library.h"

namespace rules_hip::cpu {
namespace {

struct Failure {
  hipError_t error;
};

thread_local hipError_t last_error = hipSuccess;
thread_local hipError_t last_status = hipSuccess;

void LogList(const char* format, va_list arguments) {
  flockfile(stderr);
  std::fputs("rules_hip CPU device: ", stderr);
  std::vfprintf(stderr, format, arguments);
  std::fputc('\n', stderr);
  funlockfile(stderr);
}

// A kernel's fault outlives the call that first reports it; any other error is reported once.
hipError_t LastError(bool clear) {
  const hipError_t error = last_error;
  const hipError_t fault = Api([] { RequireNoFault(CurrentDevice()); });
  last_error = clear ? hipSuccess : error;
  return fault != hipSuccess ? fault : error;
}

}  // namespace

std::mutex& RuntimeMutex() { return Global<std::mutex>(); }

void Fail(hipError_t error) { throw Failure{error}; }

void Fail(hipError_t error, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  LogList(format, arguments);
  va_end(arguments);
  Fail(error);
}

void Log(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  LogList(format, arguments);
  va_end(arguments);
}

void ReportUnimplemented(const char* what) { Log("%s is not implemented", what); }

hipError_t Record(hipError_t status) {
  last_status = status;
  if (status != hipSuccess && status != hipErrorNotReady) last_error = status;
  return status;
}

hipError_t NotReady() {
  sched_yield();
  return Record(hipErrorNotReady);
}

hipError_t CallLocked(void (*body)(const void*), const void* closure) {
  const std::lock_guard lock(RuntimeMutex());
  try {
    AnnounceDevice();
    body(closure);
    return Record(hipSuccess);
  } catch (const Failure& failure) {
    return Record(failure.error);
  } catch (const std::bad_alloc&) {
    return Record(hipErrorOutOfMemory);
  }
}

// Called by the generated stand-ins for the functions that the runtime lacks.
int UnimplementedHip(const char* function) {
  ReportUnimplemented(function);
  return Record(hipErrorNotSupported);
}

}  // namespace rules_hip::cpu

using namespace rules_hip::cpu;

hipError_t hipGetLastError() { return LastError(/*clear=*/true); }

hipError_t hipPeekAtLastError() { return LastError(/*clear=*/false); }

hipError_t hipExtGetLastError() { return std::exchange(last_status, hipSuccess); }
