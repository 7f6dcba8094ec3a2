// cuRAND's host API. It lives in this root because curand_kernel.h needs its types, and must not link
// hipRAND.
#ifndef CURAND_H_
#define CURAND_H_

#define CURANDAPI

#include <cuda_runtime.h>

#ifdef __cplusplus
#include <cuda_fp16.h>
#include <hiprand/hiprand.h>
#else
// hipRAND has functions on half, which HIP gives to C++ alone, and cuRAND does not have.
typedef struct rulesHipNoHalf rulesHipNoHalf;
#define __half rulesHipNoHalf
#define half rulesHipNoHalfAlias
#include <hiprand/hiprand.h>
#undef half
#undef __half
#endif

#include <rules_hip/generated/curand.h>
#include <rules_hip/api/curand.h>

#endif
