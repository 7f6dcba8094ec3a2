// __host__, __device__ and the other qualifiers, which mean nothing to a host compiler.
#include <hip/amd_detail/host_defines.h>

#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif
