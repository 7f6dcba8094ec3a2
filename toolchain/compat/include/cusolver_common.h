#ifndef CUSOLVER_COMMON_H_
#define CUSOLVER_COMMON_H_

#define CUSOLVERAPI

#include <cublas_v2.h>
#include <cusparse.h>
#include <hipsolver/hipsolver.h>
#include <rules_hip/generated/cusolver.h>
#include <rules_hip/api/cusolver.h>

#endif
