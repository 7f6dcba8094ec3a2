#ifndef CUBLAS_API_H_
#define CUBLAS_API_H_

#define CUBLASAPI
#define CUBLASWINAPI

#include <cuda_runtime.h>
#include <cuComplex.h>
#ifdef __cplusplus
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#define HIPBLAS_USE_HIP_HALF
#endif

// Gives ROCm 6 the signatures of ROCm 7, which are cuBLAS's.
#if HIP_VERSION_MAJOR < 7 && !defined(HIPBLAS_V2)
#define HIPBLAS_V2
#endif
#include <hipblas/hipblas.h>

#include <rules_hip/generated/cublas.h>
#include <rules_hip/api/cublas_handle.h>
#include <rules_hip/api/cublas_bytes.h>
#include <rules_hip/api/cublas_gemm.h>
#include <rules_hip/api/cublas_batched.h>

#endif
