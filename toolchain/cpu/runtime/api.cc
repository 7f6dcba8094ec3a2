#include "toolchain/cpu/runtime/api.h"

#include <sched.h>

#include <cstdarg>
#include <new>
#include <utility>

#include "toolchain/cpu/engine/settings.h"
#include "toolchain/cpu/runtime/library.h"
#include "toolchain/cpu/runtime/target.h"

namespace rules_hip::cpu {
namespace {

struct Failure {
  hipError_t error;
  std::string cause;
  bool reported = false;
};

thread_local hipError_t last_error = hipSuccess;
thread_local hipError_t last_status = hipSuccess;

// Says on stderr, the first time, that this is not a GPU.
void AnnounceDevice() {
  static bool announced = false;
  if (std::exchange(announced, true)) return;
  const Target& target = EmulatedTarget();
  ReadExpectedFaults();
  Log(Format("running as %s with %d-lane waves%s; no GPU is used. Fresh memory is %s %s=zero",
             target.id.c_str(), target.wave_size, target.checks ? " and every check" : "",
             Settings::Get().poisons_fresh_memory ? "0x5a bytes unless" : "zeros, since",
             kFreshMemoryVariable));
}

}  // namespace

std::mutex& RuntimeMutex() { return MutexOf<Failure>(); }

void Fail(hipError_t error) { throw Failure{error, ""}; }

void Fail(hipError_t error, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const std::string cause = FormatList(format, arguments);
  va_end(arguments);
  Log(cause);
  throw Failure{error, cause};
}

void FailChecked(Fault fault, const std::string& what) {
  if (!EmulatedTarget().checks) Fail(hipErrorInvalidValue, "%s", what.c_str());
  const std::string place = Stack::Here().Place();
  Report(fault, {place}, "at " + place + ", " + what);
  throw Failure{hipErrorInvalidValue, "", /*reported=*/true};
}

void FailUnimplemented(const std::string& what) {
  ReportUnimplemented(what.c_str());
  throw Failure{hipErrorNotSupported, "", /*reported=*/true};
}

void FailForFault(hipError_t fault) { throw Failure{fault, "", /*reported=*/true}; }

void ReportUnimplemented(const char* what) {
  const std::string place = Stack::Here().Place();
  Report(Fault::kUnimplemented, {place},
         Format("%s is not implemented. It is called for at %s.", what, place.c_str()));
}

std::chrono::seconds DeadlockAfter() { return Settings::Get().deadlock_after; }

void NoteRefusedLibraryCall(const char* status) { NoteRefusal("library call", status, /*wrapped=*/true); }

hipError_t Record(hipError_t status) {
  last_status = status;
  if (status != hipSuccess && status != hipErrorNotReady) last_error = status;
  return status;
}

hipError_t LastError(bool clear) {
  if (last_error != hipSuccess) ForgetRefusals();
  return clear ? std::exchange(last_error, hipSuccess) : last_error;
}

hipError_t NotReady() {
  sched_yield();
  return Record(hipErrorNotReady);
}

hipError_t CallLocked(void (*body)(const void*), const void* closure, const char* work) {
  const std::lock_guard lock(RuntimeMutex());
  try {
    AnnounceDevice();
    body(closure);
    return Record(hipSuccess);
  } catch (const Failure& failure) {
    if (work != nullptr && !failure.reported) {
      NoteRefusal(work, hipGetErrorName(failure.error) + (failure.cause.empty() ? "" : ", " + failure.cause));
    }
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
