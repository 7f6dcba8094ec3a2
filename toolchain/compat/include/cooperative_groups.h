// CUDA's cooperative groups. HIP's lack much of the interface and take a wave for a warp, so these are built
// on rules_hip/warp/ instead.
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_

// As in CUDA, a host compiler sees nothing.
#ifdef __HIP__
#include <rules_hip/groups/partition.h>
#endif

#endif  // _COOPERATIVE_GROUPS_H_
