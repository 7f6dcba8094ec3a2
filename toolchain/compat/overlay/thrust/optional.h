// Where it sees __CUDA_ARCH__, ROCm 6's header uses a macro of NVIDIA's.
#include <thrust/detail/config.h>

#include <rules_hip/native_begin.h>
#include_next <thrust/optional.h>
#include <rules_hip/native_end.h>
