// RCCL keeps NCCL's names, and its include guard.
#include <cuda_runtime.h>
#ifdef __cplusplus
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif
#include <rccl/rccl.h>
