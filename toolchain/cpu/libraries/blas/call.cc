#include "toolchain/cpu/libraries/blas/call.h"

#include <cstdio>
#include <new>
#include <utility>

#include "toolchain/cpu/runtime/library.h"

namespace rules_hip::cpu {

// Called by the generated stand-ins for the functions that these libraries lack.
int UnimplementedBlas(const char* function) {
  ReportUnimplemented(function);
  return HIPBLAS_STATUS_NOT_SUPPORTED;
}

namespace blas {

struct Failure {
  hipblasStatus_t status;
};

void Fail(hipblasStatus_t status) { throw Failure{status}; }

void FailUnimplemented(const char* what, int value) {
  char text[128];
  std::snprintf(text, sizeof text, "%s %d", what, value);
  ReportUnimplemented(text);
  Fail(HIPBLAS_STATUS_NOT_SUPPORTED);
}

size_t SizeOf(hipDataType type) {
  if (ElementSize(type) == 0) FailUnimplemented("BLAS on hipDataType", type);
  return ElementSize(type);
}

Factor CheckedFactor(const void* pointer, hipDataType type, bool on_device) {
  Require(pointer != nullptr && SizeOf(type) > 0);
  return Factor(pointer, type, on_device);
}

hipblasStatus_t Call(void (*body)(const void*), const void* closure) {
  try {
    body(closure);
    return HIPBLAS_STATUS_SUCCESS;
  } catch (const Failure& failure) {
    if (failure.status != HIPBLAS_STATUS_NOT_SUPPORTED)
      NoteRefusedLibraryCall("a BLAS function returned an error");
    return failure.status;
  } catch (const std::bad_alloc&) {
    return HIPBLAS_STATUS_ALLOC_FAILED;
  }
}

void Enqueue(hipStream_t stream, std::function<void()> work) {
  Require(EnqueueLibraryWork(stream, std::move(work)) == hipSuccess, HIPBLAS_STATUS_EXECUTION_FAILED);
}

}  // namespace blas
}  // namespace rules_hip::cpu
