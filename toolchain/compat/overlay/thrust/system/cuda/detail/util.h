// rocThrust has a header of this name too, which is for NVIDIA GPUs.
#include <thrust/system/hip/detail/util.h>
