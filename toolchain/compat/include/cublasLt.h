#ifndef CUBLASLT_H_
#define CUBLASLT_H_

#include <cublas_api.h>
#include <rules_hip/generated/cublaslt.h>
#include <rules_hip/api/cublaslt.h>

#endif
