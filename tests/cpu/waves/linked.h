#ifndef RULES_HIP_TESTS_CPU_WAVES_LINKED_H_
#define RULES_HIP_TESTS_CPU_WAVES_LINKED_H_

#include <hip/hip_runtime.h>

extern __device__ int bias;

// The sum of `value` over the block, plus `bias`.
__device__ int BlockSum(int value);

#endif  // RULES_HIP_TESTS_CPU_WAVES_LINKED_H_
