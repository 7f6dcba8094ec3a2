// The driver's functions on device addresses. CUdeviceptr is an integer, and programs do arithmetic on it,
// but HIP's twin is void*.
#ifndef RULES_HIP_API_DRIVER_MEMORY_H_
#define RULES_HIP_API_DRIVER_MEMORY_H_

typedef unsigned long long CUdeviceptr;

static inline CUresult cuMemAlloc(CUdeviceptr* address, size_t size) {
  return (CUresult)hipMalloc((void**)address, size);
}

static inline CUresult cuMemAllocManaged(CUdeviceptr* address, size_t size, unsigned flags) {
  return (CUresult)hipMallocManaged((void**)address, size, flags);
}

static inline CUresult cuMemAllocPitch(CUdeviceptr* address, size_t* pitch, size_t width, size_t height,
                                       unsigned element_size) {
  return (CUresult)hipMemAllocPitch((void**)address, pitch, width, height, element_size);
}

static inline CUresult cuMemAllocAsync(CUdeviceptr* address, size_t size, CUstream stream) {
  return (CUresult)hipMallocAsync((void**)address, size, stream);
}

static inline CUresult cuMemAllocFromPoolAsync(CUdeviceptr* address, size_t size, CUmemoryPool pool,
                                               CUstream stream) {
  return (CUresult)hipMallocFromPoolAsync((void**)address, size, pool, stream);
}

static inline CUresult cuMemFree(CUdeviceptr address) { return (CUresult)hipFree((void*)address); }

static inline CUresult cuMemFreeAsync(CUdeviceptr address, CUstream stream) {
  return (CUresult)hipFreeAsync((void*)address, stream);
}

static inline CUresult cuMemGetAddressRange(CUdeviceptr* base, size_t* size, CUdeviceptr address) {
  return (CUresult)hipMemGetAddressRange((void**)base, size, (void*)address);
}

static inline CUresult cuMemHostGetDevicePointer(CUdeviceptr* address, void* host, unsigned flags) {
  return (CUresult)hipHostGetDevicePointer((void**)address, host, flags);
}

static inline CUresult cuModuleGetGlobal(CUdeviceptr* address, size_t* size, CUmodule module,
                                         const char* name) {
  return (CUresult)hipModuleGetGlobal((void**)address, size, module, name);
}

static inline CUresult cuPointerGetAttribute(void* value, CUpointer_attribute attribute,
                                             CUdeviceptr address) {
  return (CUresult)hipPointerGetAttribute(value, attribute, (void*)address);
}

static inline CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute* attributes, void** values,
                                              CUdeviceptr address) {
  return (CUresult)hipDrvPointerGetAttributes(count, attributes, values, (void*)address);
}

static inline CUresult cuPointerSetAttribute(const void* value, CUpointer_attribute attribute,
                                             CUdeviceptr address) {
  return (CUresult)hipPointerSetAttribute(value, attribute, (void*)address);
}

static inline CUresult cuMemAdvise(CUdeviceptr address, size_t size, CUmem_advise advice, CUdevice device) {
  return (CUresult)hipMemAdvise((void*)address, size, advice, device);
}

static inline CUresult cuMemPrefetchAsync(CUdeviceptr address, size_t size, CUdevice device,
                                          CUstream stream) {
  return (CUresult)hipMemPrefetchAsync((void*)address, size, device, stream);
}

static inline CUresult cuMemRangeGetAttribute(void* value, size_t value_size, CUmem_range_attribute attribute,
                                              CUdeviceptr address, size_t size) {
  return (CUresult)hipMemRangeGetAttribute(value, value_size, attribute, (void*)address, size);
}

static inline CUresult cuStreamAttachMemAsync(CUstream stream, CUdeviceptr address, size_t size,
                                              unsigned flags) {
  return (CUresult)hipStreamAttachMemAsync(stream, (void*)address, size, flags);
}

static inline CUresult cuGraphicsResourceGetMappedPointer(CUdeviceptr* address, size_t* size,
                                                          CUgraphicsResource resource) {
  return (CUresult)hipGraphicsResourceGetMappedPointer((void**)address, size, resource);
}

static inline CUresult cuExternalMemoryGetMappedBuffer(CUdeviceptr* address, CUexternalMemory memory,
                                                       const CUDA_EXTERNAL_MEMORY_BUFFER_DESC* buffer) {
  return (CUresult)hipExternalMemoryGetMappedBuffer((void**)address, memory, buffer);
}

// Copies.

static inline CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size) {
  return (CUresult)hipMemcpy((void*)to, (void*)from, size, hipMemcpyDefault);
}

static inline CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  return (CUresult)hipMemcpyAsync((void*)to, (void*)from, size, hipMemcpyDefault, stream);
}

static inline CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t size) {
  return (CUresult)hipMemcpy((void*)to, from, size, hipMemcpyHostToDevice);
}

static inline CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t size, CUstream stream) {
  return (CUresult)hipMemcpyAsync((void*)to, from, size, hipMemcpyHostToDevice, stream);
}

static inline CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t size) {
  return (CUresult)hipMemcpy(to, (void*)from, size, hipMemcpyDeviceToHost);
}

static inline CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t size, CUstream stream) {
  return (CUresult)hipMemcpyAsync(to, (void*)from, size, hipMemcpyDeviceToHost, stream);
}

static inline CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t size) {
  return (CUresult)hipMemcpy((void*)to, (void*)from, size, hipMemcpyDeviceToDevice);
}

static inline CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  return (CUresult)hipMemcpyAsync((void*)to, (void*)from, size, hipMemcpyDeviceToDevice, stream);
}

// An address tells its device, so the contexts say nothing more.
static inline CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                                    CUcontext from_context, size_t size) {
  return to_context && from_context ? cuMemcpy(to, from, size) : CUDA_ERROR_INVALID_CONTEXT;
}

static inline CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext to_context, CUdeviceptr from,
                                         CUcontext from_context, size_t size, CUstream stream) {
  return to_context && from_context ? cuMemcpyAsync(to, from, size, stream) : CUDA_ERROR_INVALID_CONTEXT;
}

static inline CUresult cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t offset, size_t size) {
  return (CUresult)hipMemcpyAtoD((void*)to, from, offset, size);
}

static inline CUresult cuMemcpyDtoA(CUarray to, size_t offset, CUdeviceptr from, size_t size) {
  return (CUresult)hipMemcpyDtoA(to, offset, (void*)from, size);
}

// Fills.

static inline CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count) {
  return (CUresult)hipMemsetD8((void*)to, value, count);
}

static inline CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
  return (CUresult)hipMemsetD8Async((void*)to, value, count, stream);
}

static inline CUresult cuMemsetD16(CUdeviceptr to, unsigned short value, size_t count) {
  return (CUresult)hipMemsetD16((void*)to, value, count);
}

static inline CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) {
  return (CUresult)hipMemsetD16Async((void*)to, value, count, stream);
}

static inline CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count) {
  return (CUresult)hipMemsetD32((void*)to, (int)value, count);
}

static inline CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
  return (CUresult)hipMemsetD32Async((void*)to, (int)value, count, stream);
}

static inline CUresult cuMemsetD2D8(CUdeviceptr to, size_t pitch, unsigned char value, size_t width,
                                    size_t height) {
  return (CUresult)hipMemset2D((void*)to, pitch, value, width, height);
}

static inline CUresult cuMemsetD2D8Async(CUdeviceptr to, size_t pitch, unsigned char value, size_t width,
                                         size_t height, CUstream stream) {
  return (CUresult)hipMemset2DAsync((void*)to, pitch, value, width, height, stream);
}

static inline CUresult cuStreamWaitValue32(CUstream stream, CUdeviceptr address, cuuint32_t value,
                                           unsigned flags) {
  return (CUresult)hipStreamWaitValue32(stream, (void*)address, value, flags, UINT32_MAX);
}

static inline CUresult cuStreamWaitValue64(CUstream stream, CUdeviceptr address, cuuint64_t value,
                                           unsigned flags) {
  return (CUresult)hipStreamWaitValue64(stream, (void*)address, value, flags, UINT64_MAX);
}

static inline CUresult cuStreamWriteValue32(CUstream stream, CUdeviceptr address, cuuint32_t value,
                                            unsigned flags) {
  return (CUresult)hipStreamWriteValue32(stream, (void*)address, value, flags);
}

static inline CUresult cuStreamWriteValue64(CUstream stream, CUdeviceptr address, cuuint64_t value,
                                            unsigned flags) {
  return (CUresult)hipStreamWriteValue64(stream, (void*)address, value, flags);
}

// Virtual memory, and sharing between processes.

static inline CUresult cuMemAddressReserve(CUdeviceptr* address, size_t size, size_t alignment,
                                           CUdeviceptr wanted, unsigned long long flags) {
  return (CUresult)hipMemAddressReserve((void**)address, size, alignment, (void*)wanted, flags);
}

static inline CUresult cuMemAddressFree(CUdeviceptr address, size_t size) {
  return (CUresult)hipMemAddressFree((void*)address, size);
}

static inline CUresult cuMemMap(CUdeviceptr address, size_t size, size_t offset,
                                CUmemGenericAllocationHandle handle, unsigned long long flags) {
  return (CUresult)hipMemMap((void*)address, size, offset, handle, flags);
}

static inline CUresult cuMemUnmap(CUdeviceptr address, size_t size) {
  return (CUresult)hipMemUnmap((void*)address, size);
}

static inline CUresult cuMemSetAccess(CUdeviceptr address, size_t size, const CUmemAccessDesc* access,
                                      size_t count) {
  return (CUresult)hipMemSetAccess((void*)address, size, access, count);
}

static inline CUresult cuMemGetAccess(unsigned long long* flags, const CUmemLocation* location,
                                      CUdeviceptr address) {
  return (CUresult)hipMemGetAccess(flags, location, (void*)address);
}

static inline CUresult cuIpcGetMemHandle(CUipcMemHandle* handle, CUdeviceptr address) {
  return (CUresult)hipIpcGetMemHandle(handle, (void*)address);
}

static inline CUresult cuIpcOpenMemHandle(CUdeviceptr* address, CUipcMemHandle handle, unsigned flags) {
  return (CUresult)hipIpcOpenMemHandle((void**)address, handle, flags);
}

static inline CUresult cuIpcCloseMemHandle(CUdeviceptr address) {
  return (CUresult)hipIpcCloseMemHandle((void*)address);
}

#endif
