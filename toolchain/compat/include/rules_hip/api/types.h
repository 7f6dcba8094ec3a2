// Types and constants of CUDA's runtime that a rename does not give.
#ifndef RULES_HIP_API_TYPES_H_
#define RULES_HIP_API_TYPES_H_

#define CUDARTAPI
#define CUDART_CB

// Not a macro, because programs write `cudaError_t cudaError = ...`, and cudaError has to be one.
typedef hipError_t cudaError_t;

typedef enum libraryPropertyType_t {
  MAJOR_VERSION = 0,
  MINOR_VERSION = 1,
  PATCH_LEVEL = 2,
} libraryPropertyType;

enum cudaSharedCarveout {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1 = 0,
  cudaSharedmemCarveoutMaxShared = 100,
};

#endif
