// The frame around every BLAS function: errors that unwind to the caller's code, and the way onto a stream.
#ifndef RULES_HIP_TOOLCHAIN_CPU_BLAS_CALL_H_
#define RULES_HIP_TOOLCHAIN_CPU_BLAS_CALL_H_

#include <hip/hip_runtime_api.h>
#include <hipblas-common/hipblas-common.h>

#include <functional>

#include "toolchain/cpu/libraries/call/scalar.h"

namespace rules_hip::cpu::blas {

// Ends the current call with `status`.
[[noreturn]] void Fail(hipblasStatus_t status);

// Ends the current call, naming what it asked for: `what`, and a value that tells which.
[[noreturn]] void FailUnimplemented(const char* what, int value);

inline void Require(bool condition, hipblasStatus_t status = HIPBLAS_STATUS_INVALID_VALUE) {
  if (!condition) Fail(status);
}

template <typename T>
T& Deref(T* pointer) {
  Require(pointer != nullptr);
  return *pointer;
}

// These fail for a type that is not implemented.
size_t SizeOf(hipDataType type);
Factor CheckedFactor(const void* pointer, hipDataType type, bool on_device);

hipblasStatus_t Call(void (*body)(const void*), const void* closure);

// Runs the body of an API function, and turns a Fail into its result.
template <typename Body>
hipblasStatus_t Blas(const Body& body) {
  return Call([](const void* closure) { (*static_cast<const Body*>(closure))(); }, &body);
}

// `work` must hold copies of all that it needs: it runs later, and again at each replay of a graph.
void Enqueue(hipStream_t stream, std::function<void()> work);

}  // namespace rules_hip::cpu::blas

#endif  // RULES_HIP_TOOLCHAIN_CPU_BLAS_CALL_H_
