// The handle, and hipBLAS's copies between host and device.
#include "toolchain/cpu/libraries/blas/handle.h"

#include <optional>
#include <utility>

namespace rules_hip::cpu::blas {

Handle& GetHandle(hipblasHandle_t handle) {
  Api::Require(handle != nullptr, HIPBLAS_STATUS_NOT_INITIALIZED);
  return *static_cast<Handle*>(handle);
}

void Handle::EnqueueForResult(std::function<void()> work) const {
  if (pointer_mode == HIPBLAS_POINTER_MODE_DEVICE) return Api::Enqueue(stream, std::move(work));
  Api::EnqueueAndWait(stream, std::move(work));
}

}  // namespace rules_hip::cpu::blas

using namespace rules_hip::cpu;
using namespace rules_hip::cpu::blas;

namespace {

// A vector is a matrix of one row, whose leading dimension is the increment.
hipblasStatus_t CopyMatrix(int rows, int columns, int element_size, const void* from, int from_leading,
                           void* to, int to_leading, std::optional<hipStream_t> stream) {
  return Api::Call([&] {
    Api::Require(rows >= 0 && columns >= 0 && element_size > 0 && from_leading >= rows && to_leading >= rows);
    const size_t size = element_size;
    const hipError_t status = stream ? hipMemcpy2DAsync(to, to_leading * size, from, from_leading * size,
                                                        rows * size, columns, hipMemcpyDefault, *stream)
                                     : hipMemcpy2D(to, to_leading * size, from, from_leading * size,
                                                   rows * size, columns, hipMemcpyDefault);
    Api::Require(status == hipSuccess, HIPBLAS_STATUS_MAPPING_ERROR);
  });
}

}  // namespace

hipblasStatus_t hipblasCreate(hipblasHandle_t* handle) {
  return Api::Call([&] {
    Api::Require(handle != nullptr, HIPBLAS_STATUS_HANDLE_IS_NULLPTR);
    *handle = new Handle;
  });
}

hipblasStatus_t hipblasDestroy(hipblasHandle_t handle) {
  return Api::Call([&] { delete &GetHandle(handle); });
}

#define RULES_HIP_SETTING(Name, Type, field)                                \
  hipblasStatus_t hipblasSet##Name(hipblasHandle_t handle, Type value) {    \
    return Api::Call([&] { GetHandle(handle).field = value; });             \
  }                                                                         \
  hipblasStatus_t hipblasGet##Name(hipblasHandle_t handle, Type* value) {   \
    return Api::Call([&] { Api::Deref(value) = GetHandle(handle).field; }); \
  }

RULES_HIP_SETTING(Stream, hipStream_t, stream)
RULES_HIP_SETTING(PointerMode, hipblasPointerMode_t, pointer_mode)
RULES_HIP_SETTING(MathMode, hipblasMath_t, math_mode)
RULES_HIP_SETTING(AtomicsMode, hipblasAtomicsMode_t, atomics_mode)

// No routine here needs a workspace. ROCm 6 does not declare this function.
extern "C" hipblasStatus_t hipblasSetWorkspace(hipblasHandle_t handle, void* /*workspace*/, size_t /*size*/) {
  return Api::Call([&] { GetHandle(handle); });
}

#define RULES_HIP_TRANSFERS(Direction)                                                                      \
  hipblasStatus_t hipblas##Direction##Vector(int n, int size, const void* x, int incx, void* y, int incy) { \
    return CopyMatrix(1, n, size, x, incx, y, incy, std::nullopt);                                          \
  }                                                                                                         \
  hipblasStatus_t hipblas##Direction##VectorAsync(int n, int size, const void* x, int incx, void* y,        \
                                                  int incy, hipStream_t stream) {                           \
    return CopyMatrix(1, n, size, x, incx, y, incy, stream);                                                \
  }                                                                                                         \
  hipblasStatus_t hipblas##Direction##Matrix(int m, int n, int size, const void* a, int lda, void* b,       \
                                             int ldb) {                                                     \
    return CopyMatrix(m, n, size, a, lda, b, ldb, std::nullopt);                                            \
  }                                                                                                         \
  hipblasStatus_t hipblas##Direction##MatrixAsync(int m, int n, int size, const void* a, int lda, void* b,  \
                                                  int ldb, hipStream_t stream) {                            \
    return CopyMatrix(m, n, size, a, lda, b, ldb, stream);                                                  \
  }

RULES_HIP_TRANSFERS(Set)
RULES_HIP_TRANSFERS(Get)

const char* hipblasStatusToString(hipblasStatus_t status) {
  switch (status) {
#define RULES_HIP_ENUMERATOR(name) \
  case name:                       \
    return #name;
#include "toolchain/cpu/libraries/blas/status_names.inc"
  }
  return "<undefined hipblasStatus_t value>";
}
