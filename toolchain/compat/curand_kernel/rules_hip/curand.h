#ifndef CURAND_H_
#define CURAND_H_

#include <cuda_runtime.h>
#include <rules_hip/native_begin.h>
#include <hiprand/hiprand.h>
#include <rules_hip/native_end.h>
#include <rules_hip/generated/curand.h>
#include <rules_hip/api/curand.h>

#endif
