// Says whether vectors and handles are CUDA's types in this file, or HIP's. Their names are part of a
// function's symbol, so all files of a target must agree, whichever header they include first.
#if defined(RULES_HIP_PRELUDE) || !(defined(__HIP__) || defined(RULES_HIP_COMPAT_OFF))
#define RULES_HIP_CUDA_TYPES 1
#else
#define RULES_HIP_CUDA_TYPES 0
#endif
