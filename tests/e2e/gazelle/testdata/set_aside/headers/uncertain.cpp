#if __GNUC__ < 3
#include <ancient.h>
#endif
#ifdef USE_HIP
#include <hip/hip_runtime.h>
#endif
