// rocThrust by ROCm's own label, under the default compat.
#include <thrust/host_vector.h>

static_assert(THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_HIP);
