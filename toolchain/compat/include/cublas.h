// The cuBLAS that has no handles.
#ifndef CUBLAS_H_
#define CUBLAS_H_

#include <cublas_api.h>
#include <rules_hip/api/cublas_legacy.h>
#include <rules_hip/generated/cublas_legacy.h>

#endif
