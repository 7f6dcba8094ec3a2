#ifndef _CUFFT_H_
#define _CUFFT_H_

#define CUFFTAPI

#include <cuda_runtime.h>
#include <cuComplex.h>
#include <hipfft/hipfft.h>
#include <rules_hip/generated/cufft.h>
#include <rules_hip/api/cufft.h>

#endif
