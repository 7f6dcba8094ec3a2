// The prelude has declared all that CUDA's header of this name does for device code.
#include <cuda_runtime.h>
