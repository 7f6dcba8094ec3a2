#ifndef CUSPARSE_H_
#define CUSPARSE_H_

// Programs test for this to learn whether the header has been included.
#define CUSPARSEAPI

#include <cuda_runtime.h>
#include <cuComplex.h>
#ifdef __cplusplus
#include <cuda_fp16.h>
#endif

// Where CUDART_VERSION is defined, hipSPARSE takes itself for a layer over cuSPARSE and drops functions.
#pragma push_macro("CUDART_VERSION")
#undef CUDART_VERSION
#include <hipsparse/hipsparse.h>
#pragma pop_macro("CUDART_VERSION")

#include <rules_hip/generated/cusparse.h>
#include <rules_hip/api/cusparse.h>

#endif
