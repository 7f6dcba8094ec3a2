// The driver's strided copies. HIP's descriptors hold device addresses as pointers, so CUDA's are their own
// types here.
#ifndef RULES_HIP_API_DRIVER_COPIES_H_
#define RULES_HIP_API_DRIVER_COPIES_H_

typedef struct CUDA_MEMCPY2D_st {
  size_t srcXInBytes, srcY;
  CUmemorytype srcMemoryType;
  const void* srcHost;
  CUdeviceptr srcDevice;
  CUarray srcArray;
  size_t srcPitch;
  size_t dstXInBytes, dstY;
  CUmemorytype dstMemoryType;
  void* dstHost;
  CUdeviceptr dstDevice;
  CUarray dstArray;
  size_t dstPitch;
  size_t WidthInBytes, Height;
} CUDA_MEMCPY2D;

typedef struct CUDA_MEMCPY3D_st {
  size_t srcXInBytes, srcY, srcZ, srcLOD;
  CUmemorytype srcMemoryType;
  const void* srcHost;
  CUdeviceptr srcDevice;
  CUarray srcArray;
  void* reserved0;
  size_t srcPitch, srcHeight;
  size_t dstXInBytes, dstY, dstZ, dstLOD;
  CUmemorytype dstMemoryType;
  void* dstHost;
  CUdeviceptr dstDevice;
  CUarray dstArray;
  void* reserved1;
  size_t dstPitch, dstHeight;
  size_t WidthInBytes, Height, Depth;
} CUDA_MEMCPY3D;

static inline hip_Memcpy2D rulesHipCopy2D(const CUDA_MEMCPY2D* c) {
  const hip_Memcpy2D copy = {
      c->srcXInBytes,  c->srcY,  c->srcMemoryType, c->srcHost, (void*)c->srcDevice, c->srcArray, c->srcPitch,
      c->dstXInBytes,  c->dstY,  c->dstMemoryType, c->dstHost, (void*)c->dstDevice, c->dstArray, c->dstPitch,
      c->WidthInBytes, c->Height};
  return copy;
}

static inline HIP_MEMCPY3D rulesHipCopy3D(const CUDA_MEMCPY3D* c) {
  const HIP_MEMCPY3D copy = {c->srcXInBytes,
                             c->srcY,
                             c->srcZ,
                             c->srcLOD,
                             c->srcMemoryType,
                             c->srcHost,
                             (void*)c->srcDevice,
                             c->srcArray,
                             c->srcPitch,
                             c->srcHeight,
                             c->dstXInBytes,
                             c->dstY,
                             c->dstZ,
                             c->dstLOD,
                             c->dstMemoryType,
                             c->dstHost,
                             (void*)c->dstDevice,
                             c->dstArray,
                             c->dstPitch,
                             c->dstHeight,
                             c->WidthInBytes,
                             c->Height,
                             c->Depth};
  return copy;
}

// A unified address may be the host's too.
#define RULES_HIP_HOST_SOURCE(copy)                              \
  (copy.srcMemoryType == hipMemoryTypeHost      ? copy.srcHost   \
   : copy.srcMemoryType == hipMemoryTypeUnified ? copy.srcDevice \
                                                : NULL)

static inline CUresult cuMemcpy2D(const CUDA_MEMCPY2D* description) {
  const hip_Memcpy2D copy = rulesHipCopy2D(description);
  return (CUresult)hipMemcpyParam2D(&copy);
}

static inline CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D* description) {
  const hip_Memcpy2D copy = rulesHipCopy2D(description);
  return (CUresult)hipDrvMemcpy2DUnaligned(&copy);
}

static inline CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D* description, CUstream stream) {
  const hip_Memcpy2D copy = rulesHipCopy2D(description);
  return (CUresult)rulesHipReleaseSource(hipMemcpyParam2DAsync(&copy, stream), RULES_HIP_HOST_SOURCE(copy),
                                         stream);
}

static inline CUresult cuMemcpy3D(const CUDA_MEMCPY3D* description) {
  const HIP_MEMCPY3D copy = rulesHipCopy3D(description);
  return (CUresult)hipDrvMemcpy3D(&copy);
}

static inline CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D* description, CUstream stream) {
  const HIP_MEMCPY3D copy = rulesHipCopy3D(description);
  return (CUresult)rulesHipReleaseSource(hipDrvMemcpy3DAsync(&copy, stream), RULES_HIP_HOST_SOURCE(copy),
                                         stream);
}

#endif
