// CUDA's asynchronous copies from global to shared memory. Here a copy is done at once, which a program
// cannot tell before it waits, so there is nothing left to commit or to wait for.
#ifndef _CUDA_PIPELINE_PRIMITIVES_H_
#define _CUDA_PIPELINE_PRIMITIVES_H_

#ifdef __HIP__
#include <rules_hip/attributes.h>

#include <stddef.h>

// Copies 4, 8 or 16 aligned bytes, of which the last `zero_fill` become zeros.
RULES_HIP_SHIM RULES_HIP_DEVICE void __pipeline_memcpy_async(void* to, const void* from, size_t size,
                                                             size_t zero_fill = 0) {
  __builtin_memcpy(__builtin_assume_aligned(to, 4), __builtin_assume_aligned(from, 4), size - zero_fill);
  __builtin_memset(static_cast<char*>(to) + size - zero_fill, 0, zero_fill);
}

RULES_HIP_SHIM RULES_HIP_DEVICE void __pipeline_commit() {}
RULES_HIP_SHIM RULES_HIP_DEVICE void __pipeline_wait_prior(size_t) {}

#endif
#endif  // _CUDA_PIPELINE_PRIMITIVES_H_
