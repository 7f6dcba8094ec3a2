#include "toolchain/cpu/runtime/api.h"

#include <sched.h>

#include <cstdarg>
#include <cstdio>
#include <new>
#include <utility>

#include "toolchain/cpu/engine/settings.h"
#include "toolchain/cpu/runtime/library.h"
#include "toolchain/cpu/runtime/target.h"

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

// Says on stderr, the first time, that this is not a GPU.
void AnnounceDevice() {
  static bool announced = false;
  if (std::exchange(announced, true)) return;
  const Target& target = EmulatedTarget();
  Log("running as %s with %d-lane waves; no GPU is used. Fresh memory is %s %s=zero", target.id.c_str(),
      target.wave_size, Settings::Get().poisons_fresh_memory ? "NaNs unless" : "zeros, since",
      kFreshMemoryVariable);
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

hipError_t LastError(bool clear) { return clear ? std::exchange(last_error, hipSuccess) : last_error; }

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

hipError_t hipExtGetLastError() { return std::exchange(last_status, hipSuccess); }
