// What the functions of hipBLAS and hipBLASLt share.
#ifndef RULES_HIP_TOOLCHAIN_CPU_BLAS_API_H_
#define RULES_HIP_TOOLCHAIN_CPU_BLAS_API_H_

#include <hip/hip_runtime_api.h>
#include <hipblas-common/hipblas-common.h>

#include "toolchain/cpu/libraries/call/call.h"
#include "toolchain/cpu/libraries/call/scalar.h"

namespace rules_hip::cpu::blas {

struct Codes {
  using Status = hipblasStatus_t;
  static constexpr char kTitle[] = "hipBLAS";
  static constexpr Status kInvalidValue = HIPBLAS_STATUS_INVALID_VALUE,
                          kNotSupported = HIPBLAS_STATUS_NOT_SUPPORTED,
                          kOutOfMemory = HIPBLAS_STATUS_ALLOC_FAILED,
                          kExecutionFailed = HIPBLAS_STATUS_EXECUTION_FAILED;
};
using Api = Frame<Codes>;

// Ends the current call, naming what it asked for: `what`, and a value that tells which.
[[noreturn]] void FailUnimplemented(const char* what, int value);

// These fail for a type that is not implemented.
size_t SizeOf(hipDataType type);
Factor CheckedFactor(const void* pointer, hipDataType type, bool on_device);

}  // namespace rules_hip::cpu::blas

#endif  // RULES_HIP_TOOLCHAIN_CPU_BLAS_API_H_
