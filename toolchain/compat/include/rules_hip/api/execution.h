// Kernels, streams and events: the functions that C++ overloads, and those with other defaults than HIP's.
#ifndef RULES_HIP_API_EXECUTION_H_
#define RULES_HIP_API_EXECUTION_H_

static inline cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                           size_t shared RULES_HIP_DEFAULT(0),
                                           cudaStream_t stream RULES_HIP_DEFAULT(0)) {
  return hipLaunchKernel(kernel, rulesHipGridFor(grid, block), block, arguments, shared, stream);
}

static inline cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block,
                                                      void** arguments, size_t shared RULES_HIP_DEFAULT(0),
                                                      cudaStream_t stream RULES_HIP_DEFAULT(0)) {
  return hipLaunchCooperativeKernel(kernel, grid, block, arguments, (unsigned)shared, stream);
}

static inline cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  const cudaError_t status = hipFuncGetAttributes(attributes, kernel);
  if (status == hipSuccess && RULES_HIP_CUDA_ARCH != 0) {
    attributes->binaryVersion = attributes->ptxVersion = RULES_HIP_CUDA_ARCH / 10;
  }
  return status;
}

// Every GPU that goes with the claimed compute capability has more, so programs ask without looking.
static inline int rulesHipReportSharedExcess(int value) {
  int device = 0, most = 0;
  const int exceeds =
      hipGetDevice(&device) == hipSuccess &&
      hipDeviceGetAttribute(&most, hipDeviceAttributeMaxSharedMemoryPerBlock, device) == hipSuccess &&
      value > most;
  if (exceeds) {
    fprintf(
        stderr,
        "rules_hip: a kernel asks for %d bytes of shared memory, and this GPU has %d for a block. Size it by "
        "cudaDevAttrMaxSharedMemoryPerBlockOptin.\n",
        value, most);
  }
  return exceeds;
}

static inline cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  if (attribute == hipFuncAttributeMaxDynamicSharedMemorySize) rulesHipReportSharedExcess(value);
  return hipFuncSetAttribute(kernel, attribute, value);
}

static inline cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache config) {
  return hipFuncSetCacheConfig(kernel, config);
}

static inline cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig config) {
  return hipFuncSetSharedMemConfig(kernel, config);
}

static inline cudaError_t cudaEventCreate(cudaEvent_t* event) { return hipEventCreate(event); }

static inline cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                              unsigned flags RULES_HIP_DEFAULT(0)) {
  return hipStreamWaitEvent(stream, event, flags);
}

static inline cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer,
                                                   size_t size RULES_HIP_DEFAULT(0),
                                                   unsigned flags RULES_HIP_DEFAULT(hipMemAttachSingle)) {
  return hipStreamAttachMemAsync(stream, pointer, size, flags);
}

static inline cudaError_t cudaSignalExternalSemaphoresAsync(const cudaExternalSemaphore_t* semaphores,
                                                            const cudaExternalSemaphoreSignalParams* params,
                                                            unsigned count,
                                                            cudaStream_t stream RULES_HIP_DEFAULT(0)) {
  return hipSignalExternalSemaphoresAsync(semaphores, params, count, stream);
}

static inline cudaError_t cudaWaitExternalSemaphoresAsync(const cudaExternalSemaphore_t* semaphores,
                                                          const cudaExternalSemaphoreWaitParams* params,
                                                          unsigned count,
                                                          cudaStream_t stream RULES_HIP_DEFAULT(0)) {
  return hipWaitExternalSemaphoresAsync(semaphores, params, count, stream);
}

#endif
