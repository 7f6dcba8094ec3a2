// Memory functions whose C signature or default arguments differ from HIP's.
#ifndef RULES_HIP_API_MEMORY_H_
#define RULES_HIP_API_MEMORY_H_

static inline cudaError_t cudaMallocHost(void** pointer, size_t size) {
  return hipHostMalloc(pointer, size, hipHostMallocDefault);
}

static inline cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned flags) {
  return hipHostGetDevicePointer(device, host, flags);
}

static inline cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                                            cudaExtent extent, unsigned flags RULES_HIP_DEFAULT(0)) {
  return hipMalloc3DArray(array, format, extent, flags);
}

static inline cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t* array,
                                                   const cudaChannelFormatDesc* format, cudaExtent extent,
                                                   unsigned levels, unsigned flags RULES_HIP_DEFAULT(0)) {
  return hipMallocMipmappedArray(array, format, extent, levels, flags);
}

static inline cudaError_t cudaMemcpy2DArrayToArray(
    cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from, size_t from_x, size_t from_y,
    size_t width, size_t height, cudaMemcpyKind kind RULES_HIP_DEFAULT(hipMemcpyDeviceToDevice)) {
  return hipMemcpy2DArrayToArray(to, to_x, to_y, from, from_x, from_y, width, height, kind);
}

static inline cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t size,
                                                  size_t offset, cudaMemcpyKind kind,
                                                  cudaStream_t stream RULES_HIP_DEFAULT(0)) {
  return hipMemcpyToSymbolAsync(symbol, from, size, offset, kind, stream);
}

static inline cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t size, size_t offset,
                                                    cudaMemcpyKind kind,
                                                    cudaStream_t stream RULES_HIP_DEFAULT(0)) {
  return hipMemcpyFromSymbolAsync(to, symbol, size, offset, kind, stream);
}

// These flags only promise that CUDA will not read, or not write, the resource.
static inline cudaError_t cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t resource, unsigned flags) {
  if (!resource) return hipErrorInvalidHandle;
  return flags <= cudaGraphicsMapFlagsWriteDiscard ? hipSuccess : hipErrorInvalidValue;
}

// ROCm 6 has only the forms that take a device number. It cannot tell the host's NUMA nodes apart.
static inline int rulesHipDeviceOf(cudaMemLocation location) {
  return location.type == hipMemLocationTypeDevice ? location.id : hipCpuDeviceId;
}

static inline cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, int device,
                                               cudaStream_t stream RULES_HIP_DEFAULT(0)) {
  return hipMemPrefetchAsync(pointer, size, device, stream);
}

static inline cudaError_t cudaMemPrefetchAsync_v2(const void* pointer, size_t size, cudaMemLocation location,
                                                  unsigned flags, cudaStream_t stream RULES_HIP_DEFAULT(0)) {
  if (flags != 0) return hipErrorInvalidValue;
  return hipMemPrefetchAsync(pointer, size, rulesHipDeviceOf(location), stream);
}

static inline cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice,
                                        int device) {
  return hipMemAdvise(pointer, size, advice, device);
}

static inline cudaError_t cudaMemAdvise_v2(const void* pointer, size_t size, cudaMemoryAdvise advice,
                                           cudaMemLocation location) {
  return hipMemAdvise(pointer, size, advice, rulesHipDeviceOf(location));
}

#endif
