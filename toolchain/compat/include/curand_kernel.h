#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_

#include <rules_hip/curand.h>
#include <rules_hip/native_begin.h>
#include <hiprand/hiprand_kernel.h>
#include <rules_hip/native_end.h>

typedef mtgp32_kernel_params_t mtgp32_kernel_params;

#endif
