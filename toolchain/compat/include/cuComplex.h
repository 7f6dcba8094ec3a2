#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include <cuda_runtime_api.h>
#include <hip/hip_complex.h>
#include <rules_hip/generated/complex.h>

#endif
