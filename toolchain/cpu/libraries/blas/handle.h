// What hipBLAS's functions share: the handle, and the precisions that each routine comes in.
#ifndef RULES_HIP_TOOLCHAIN_CPU_BLAS_HANDLE_H_
#define RULES_HIP_TOOLCHAIN_CPU_BLAS_HANDLE_H_

#include <hipblas/hipblas.h>

#include "toolchain/cpu/libraries/blas/matrix.h"

namespace rules_hip::cpu::blas {

struct Handle {
  Factor FactorAt(const void* pointer, hipDataType type) const {
    return CheckedFactor(pointer, type, pointer_mode == HIPBLAS_POINTER_MODE_DEVICE);
  }

  // For work that writes a result where the pointer mode says. One on the host is there when this returns.
  void EnqueueForResult(std::function<void()> work) const;

  hipStream_t stream = nullptr;
  hipblasPointerMode_t pointer_mode = HIPBLAS_POINTER_MODE_HOST;
  // These permit shortcuts that are never taken here. They are kept to be read back.
  hipblasMath_t math_mode = HIPBLAS_DEFAULT_MATH;
  hipblasAtomicsMode_t atomics_mode = HIPBLAS_ATOMICS_NOT_ALLOWED;
};

Handle& GetHandle(hipblasHandle_t handle);

}  // namespace rules_hip::cpu::blas

// These call define(letter, C type, hipDataType) for each precision.
#define RULES_HIP_REAL_PRECISIONS(define) define(S, float, HIP_R_32F) define(D, double, HIP_R_64F)
#define RULES_HIP_COMPLEX_PRECISIONS(define) \
  define(C, hipComplex, HIP_C_32F) define(Z, hipDoubleComplex, HIP_C_64F)
#define RULES_HIP_PRECISIONS(define) RULES_HIP_REAL_PRECISIONS(define) RULES_HIP_COMPLEX_PRECISIONS(define)

#endif  // RULES_HIP_TOOLCHAIN_CPU_BLAS_HANDLE_H_
