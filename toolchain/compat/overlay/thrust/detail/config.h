// Shadows the header with which every one of rocThrust's begins, and which chooses the back end.
#ifndef RULES_HIP_THRUST_CONFIG_H_
#define RULES_HIP_THRUST_CONFIG_H_

#include <cuda_runtime.h>
#include <rules_hip/api/parallel_libraries.h>

// A build may ask for CUDA, and under another compiler than hipcc rocThrust would choose that. Host files
// must see the same types.
#define THRUST_DEVICE_SYSTEM_CUDA 1
#if !defined(THRUST_DEVICE_SYSTEM) || THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA
#undef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_HIP
#endif

#ifdef __HIP__
#include <rules_hip/api/parallel_storage.h>
#else
#include <rules_hip/thrust_on_host.h>
#endif

#include <rules_hip/native_begin.h>
#include_next <thrust/detail/config.h>
#include <rules_hip/native_end.h>

// As variables of the device, thrust::device and its like would send each host pass the slow way for their
// values.
#if defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__)
#undef THRUST_INLINE_CONSTANT
#define THRUST_INLINE_CONSTANT static constexpr
#endif

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_HIP
// To a project the system is CUDA's, yet rocThrust's own headers must tell the two apart. They are those from
// which a relative path leads to this back end.
#undef THRUST_DEVICE_SYSTEM_CUDA
#define RULES_HIP_IN_THRUST                                                           \
  (__has_include("system/hip/config.h") || __has_include("../system/hip/config.h") || \
   __has_include("../../system/hip/config.h") || __has_include("../../../system/hip/config.h"))
#define THRUST_DEVICE_SYSTEM_CUDA (RULES_HIP_IN_THRUST ? 1 : THRUST_DEVICE_SYSTEM_HIP)

// Programs name the back end after including only the general headers: thrust::cuda::par.
THRUST_NAMESPACE_BEGIN
namespace hip {}
namespace hip_rocprim {}
namespace cuda {
using namespace hip;
}
namespace cuda_cub {
using namespace hip_rocprim;
}
namespace system {
namespace hip {}
namespace cuda {
using namespace hip;
}
}  // namespace system
THRUST_NAMESPACE_END
#define cuda_category hip_category
#endif

#include <rules_hip/thrust_identity.h>

#endif
