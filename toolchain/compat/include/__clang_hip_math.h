// Clang includes its header of this name before the prelude. Its min and max differ from CUDA's and clash
// with a project's own, so they get other names, and rules_hip/device/min_max.h takes their place.
#ifdef RULES_HIP_PRELUDE
// No header of ours comes earlier than this one.
#include <rules_hip/device/throw.h>
#define min __rules_hip_clang_min
#define max __rules_hip_clang_max
#endif

#include_next <__clang_hip_math.h>

#ifdef RULES_HIP_PRELUDE
#undef min
#undef max
#endif
