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

#if THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_HIP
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
