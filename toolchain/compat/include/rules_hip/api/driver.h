// The driver API, apart from memory. CUresult is a type of its own, since programs overload on it and on
// cudaError_t. Its values are HIP's.
#ifndef RULES_HIP_API_DRIVER_H_
#define RULES_HIP_API_DRIVER_H_

#define CUDAAPI
#define CUDA_CB

typedef uint32_t cuuint32_t;
typedef uint64_t cuuint64_t;

static inline CUresult rulesHipDriverResult(hipError_t error) { return (CUresult)error; }

static inline const char* rulesHipDriverErrorName(CUresult status) {
  RULES_HIP_EACH_DRIVER_CODE(RULES_HIP_RETURN_NAME)
  return 0;
}

static inline CUresult cuGetErrorName(CUresult error, const char** name) {
  *name = rulesHipDriverErrorName(error);
  return *name ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

static inline CUresult cuGetErrorString(CUresult error, const char** text) {
  const CUresult status = cuGetErrorName(error, text);
  if (status == CUDA_SUCCESS) *text = hipGetErrorString((hipError_t)error);
  return status;
}

static inline CUresult cuDriverGetVersion(int* version) { return (CUresult)cudaDriverGetVersion(version); }

// HIP has no names for these. On Linux it exports mapped memory as a file descriptor, and it compresses none.
#define CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED ((CUdevice_attribute)103)
#define CU_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED ((CUdevice_attribute)107)
#define CU_MEM_ALLOCATION_COMP_NONE 0
#define CU_MEM_ALLOCATION_COMP_GENERIC 1

static inline CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
#ifndef _WIN32
  if (attribute == CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED) {
    attribute = CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED;
  }
#endif
  if (value && (attribute == CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED ||
                attribute == CU_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED)) {
    *value = 0;
    return CUDA_SUCCESS;
  }
  return (CUresult)rulesHipDeviceAttribute(value, rulesHipOf_CUdevice_attribute(attribute), device);
}

static inline CUresult cuDeviceGetP2PAttribute(int* value, CUdevice_P2PAttribute attribute, CUdevice from,
                                               CUdevice to) {
  return (CUresult)hipDeviceGetP2PAttribute(value, rulesHipOf_CUdevice_P2PAttribute(attribute), from, to);
}

static inline CUresult cuDeviceComputeCapability(int* major, int* minor, CUdevice device) {
  const CUresult status = cuDeviceGetAttribute(major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
  if (status != CUDA_SUCCESS) return status;
  return cuDeviceGetAttribute(minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
}

static inline CUresult cuCtxCreate(CUcontext* context, unsigned flags, CUdevice device) {
  return (CUresult)hipCtxCreate(context, flags, device);
}

// HIP has none of these options.
typedef struct CUctxCreateParams_st {
  void* execAffinityParams;
  int numExecAffinityParams;
  void* cigParams;
} CUctxCreateParams;

static inline CUresult cuCtxCreate_v4(CUcontext* context, CUctxCreateParams* options, unsigned flags,
                                      CUdevice device) {
  if (options && (options->numExecAffinityParams || options->cigParams)) return CUDA_ERROR_NOT_SUPPORTED;
  return cuCtxCreate(context, flags, device);
}

#ifdef __cplusplus
// The signature of CUDA 13.
static inline CUresult cuCtxCreate(CUcontext* context, CUctxCreateParams* options, unsigned flags,
                                   CUdevice device) {
  return cuCtxCreate_v4(context, options, flags, device);
}
#endif

typedef void (*CUstreamCallback)(CUstream stream, CUresult status, void* data);

static inline CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void* data,
                                           unsigned flags) {
  return (CUresult)hipStreamAddCallback(stream, (hipStreamCallback_t)(void (*)(void))callback, data, flags);
}

static inline CUresult cuGraphInstantiate(CUgraphExec* exec, CUgraph graph, unsigned long long flags) {
  return (CUresult)cudaGraphInstantiate(exec, graph, flags);
}

#define CUgraphExecUpdateResultInfo cudaGraphExecUpdateResultInfo

static inline CUresult cuGraphExecUpdate(CUgraphExec exec, CUgraph graph, CUgraphExecUpdateResultInfo* info) {
  return (CUresult)cudaGraphExecUpdate(exec, graph, info);
}

static inline CUresult cuStreamGetCaptureInfo(CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id,
                                              CUgraph* graph, const CUgraphNode** dependencies,
                                              size_t* count) {
  return (CUresult)cudaStreamGetCaptureInfo(stream, status, (unsigned long long*)id, graph, dependencies,
                                            count);
}

#define cuStreamGetCaptureInfo_v2 cuStreamGetCaptureInfo

static inline CUresult cuGraphExecGetFlags(CUgraphExec exec, cuuint64_t* flags) {
  return (CUresult)hipGraphExecGetFlags(exec, (unsigned long long*)flags);
}

// A kernel on an AMD GPU may use all of a block's shared memory without asking, and that is no part of a
// cache.
static inline CUresult cuFuncSetAttribute(CUfunction kernel, CUfunction_attribute attribute, int value) {
  const int is_valid =
      attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
          ? value >= 0 && !rulesHipReportSharedExcess(value)
          : attribute == CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT && value >= -1 && value <= 100;
  return !kernel ? CUDA_ERROR_INVALID_HANDLE : is_valid ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

static inline CUresult cuFuncSetCacheConfig(CUfunction kernel, CUfunc_cache config) {
  (void)config;
  return kernel ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

static inline CUresult cuFuncSetSharedMemConfig(CUfunction kernel, CUsharedconfig config) {
  (void)config;
  return kernel ? CUDA_SUCCESS : CUDA_ERROR_INVALID_HANDLE;
}

typedef size_t (*CUoccupancyB2DSize)(int block_size);

// HIP cannot ask a function how much shared memory each block size needs, so each size is tried.
static inline CUresult cuOccupancyMaxPotentialBlockSize(int* grid, int* block, CUfunction kernel,
                                                        CUoccupancyB2DSize shared_for_block, size_t shared,
                                                        int limit) {
  int device = 0, multiprocessors = 0, most_shared = 0, size = 0, most_threads = 0;
  hipError_t status;
  if (!shared_for_block)
    return (CUresult)hipModuleOccupancyMaxPotentialBlockSize(grid, block, kernel, shared, limit);
  if (!grid || !block || limit < 0) return CUDA_ERROR_INVALID_VALUE;
  status = hipFuncGetAttribute(&size, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel);
  if (status == hipSuccess) status = hipGetDevice(&device);
  if (status == hipSuccess)
    status = hipDeviceGetAttribute(&multiprocessors, hipDeviceAttributeMultiprocessorCount, device);
  if (status == hipSuccess)
    status = hipDeviceGetAttribute(&most_shared, hipDeviceAttributeMaxSharedMemoryPerBlock, device);
  *grid = *block = 0;
  for (size = limit > 0 && limit < size ? limit : size; status == hipSuccess && size > 0;
       size = (size - 1) / 32 * 32) {
    int blocks = 0;
    shared = shared_for_block(size);
    if (shared <= (size_t)most_shared)
      status = hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, size, shared);
    if (blocks * size > most_threads)
      most_threads = blocks * size, *grid = blocks * multiprocessors, *block = size;
  }
  return (CUresult)status;
}

static inline CUresult cuProfilerStart(void) { return (CUresult)cudaProfilerStart(); }
static inline CUresult cuProfilerStop(void) { return (CUresult)cudaProfilerStop(); }

#endif
