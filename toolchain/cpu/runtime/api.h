// The frame around every function of the HIP API: one lock, and errors that unwind to the caller's code.
#ifndef RULES_HIP_TOOLCHAIN_CPU_RUNTIME_API_H_
#define RULES_HIP_TOOLCHAIN_CPU_RUNTIME_API_H_

#include <hip/hip_runtime_api.h>

#include <mutex>
#include <string>

#include "toolchain/cpu/report/fault.h"
#include "toolchain/cpu/report/global.h"
#include "toolchain/cpu/report/log.h"

namespace rules_hip::cpu {

// Guards all of the runtime's state. It is released while a thread waits and while work runs.
std::mutex& RuntimeMutex();

// Releases the runtime's lock for a scope.
class Unlocked {
 public:
  Unlocked() { RuntimeMutex().unlock(); }
  ~Unlocked() { RuntimeMutex().lock(); }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
};

// Ends the current API call with `error`.
[[noreturn]] void Fail(hipError_t error);

// As above, and prints the cause, for errors whose code alone would leave the user guessing.
[[noreturn]] __attribute__((format(printf, 2, 3))) void Fail(hipError_t error, const char* format, ...);

// As above, for a mistake that --config=check reports even if the program sees the error.
[[noreturn]] void FailChecked(Fault fault, const std::string& what);

// Fails, as does the program in the end, because the CPU device lacks something.
[[noreturn]] void FailUnimplemented(const std::string& what);

// Fails with the error of a kernel's fault, which has been reported.
[[noreturn]] void FailForFault(hipError_t fault);

inline void Require(bool condition, hipError_t error = hipErrorInvalidValue) {
  if (!condition) Fail(error);
}

// What a pointer parameter that must not be null points to.
template <typename T>
T& Deref(T* pointer) {
  Require(pointer != nullptr);
  return *pointer;
}

// Stores a result that the caller may decline by passing null.
template <typename T, typename V>
void SetIfWanted(T* out, V value) {
  if (out != nullptr) *out = value;
}

// Notes `status` for hipGetLastError, and returns it.
hipError_t Record(hipError_t status);

// The latest error that Record noted on this thread.
hipError_t LastError(bool clear);

// The answer to a query about unfinished work. Programs poll, so it gives the processor to that work.
hipError_t NotReady();

hipError_t CallLocked(void (*body)(const void*), const void* closure, const char* work = nullptr);

// Runs the body of an API function under the lock, and turns a Fail into its result.
template <typename Body>
hipError_t Api(const Body& body) {
  return CallLocked([](const void* closure) { (*static_cast<const Body*>(closure))(); }, &body);
}

// As Api, for a call that gives the device work. A program that ignores its refusal computes on without that
// work, and fails for it. `what` is a noun, such as "copy".
template <typename Body>
hipError_t Work(const char* what, const Body& body) {
  return CallLocked([](const void* closure) { (*static_cast<const Body*>(closure))(); }, &body, what);
}

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_RUNTIME_API_H_
