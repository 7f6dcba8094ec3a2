#ifndef __MATH_CONSTANTS_H__
#define __MATH_CONSTANTS_H__

#include <cuda_runtime_api.h>
#include <hip/hip_math_constants.h>
#include <rules_hip/generated/math_constants.h>

#endif
