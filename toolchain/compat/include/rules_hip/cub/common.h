// What every CUB header provides: namespace cub, and CUB's macros.
#ifndef RULES_HIP_CUB_COMMON_H_
#define RULES_HIP_CUB_COMMON_H_

#include <cuda_runtime.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <rules_hip/api/parallel_libraries.h>
#include <rules_hip/api/parallel_storage.h>

#include <rules_hip/cub/begin.h>
#include <hipcub/config.hpp>
#include <hipcub/util_ptx.hpp>
#include <hipcub/util_type.hpp>
#include <hipcub/thread/thread_operators.hpp>
#include <rules_hip/cub/end.h>

namespace cub {
using namespace hipcub;
}

#include <rules_hip/cub/lanes.h>

// The CUB of CUDA 12.4.
#define CUB_VERSION 200302
#define CUB_MAJOR_VERSION (CUB_VERSION / 100000)
#define CUB_MINOR_VERSION (CUB_VERSION / 100 % 1000)
#define CUB_SUBMINOR_VERSION (CUB_VERSION % 100)

#define CUB_NS_QUALIFIER ::cub
#define CUB_RUNTIME_FUNCTION __host__
#define CUB_PTX_ARCH 0
#define CUB_WARP_THREADS(arch) (::rules_hip::cub::kWarp)
#define CUB_LOG_WARP_THREADS(arch) (::rules_hip::cub::kWarp == 32 ? 5 : 6)
#define CUB_PTX_WARP_THREADS CUB_WARP_THREADS(0)
#define CUB_PTX_LOG_WARP_THREADS CUB_LOG_WARP_THREADS(0)

#ifndef CUB_MAX
#define CUB_MAX(a, b) ((b) > (a) ? (b) : (a))
#endif
#ifndef CUB_MIN
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#endif
#define CUB_QUOTIENT_FLOOR(x, y) ((x) / (y))
#define CUB_QUOTIENT_CEILING(x, y) (((x) + (y) - 1) / (y))
#define CUB_ROUND_DOWN_NEAREST(x, y) (CUB_QUOTIENT_FLOOR(x, y) * (y))
#define CUB_ROUND_UP_NEAREST(x, y) (CUB_QUOTIENT_CEILING(x, y) * (y))

#if defined(CUB_STDERR) && !defined(CubDebug)
#define CubDebug(error) ::rules_hip::cub::report((cudaError_t)(error), __FILE__, __LINE__)
#elif !defined(CubDebug)
#define CubDebug(error) ::hipcub::Debug((cudaError_t)(error), __FILE__, __LINE__)
#endif
#ifndef CubDebugExit
#define CubDebugExit(error) \
  if (CubDebug(error)) {    \
    exit(1);                \
  }
#endif

namespace rules_hip {
namespace cub {

inline cudaError_t report(cudaError_t error, const char* file, int line) {
  if (error != cudaSuccess) fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(error));
  return error;
}

}  // namespace cub
}  // namespace rules_hip

#endif
