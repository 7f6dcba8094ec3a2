// Functions that a host compiler defines and a .cu file calls, so both must agree on the types' names and on
// how they are passed.
#ifndef TESTS_CONFORMANCE_DEVICE_HOST_TYPES_H_
#define TESTS_CONFORMANCE_DEVICE_HOST_TYPES_H_

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <vector_functions.h>

__nv_bfloat162 scale_on_host(__nv_bfloat162 pair, __nv_bfloat16 factor);
float sum_on_host(const float4& quad, const __half& extra, __nv_fp8_e4m3 small);

#endif  // TESTS_CONFORMANCE_DEVICE_HOST_TYPES_H_
