// HIP's cooperative groups need the warp functions that the prelude replaces, so with it a file gets CUDA's.
#ifdef RULES_HIP_PRELUDE_H_
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#else
#include_next <hip/hip_cooperative_groups.h>
#endif
