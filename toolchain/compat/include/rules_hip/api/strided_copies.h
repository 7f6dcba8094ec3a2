// Copies of two and three dimensions.
#ifndef RULES_HIP_API_STRIDED_COPIES_H_
#define RULES_HIP_API_STRIDED_COPIES_H_

// CUDA takes a pitch of 0 for a single row, and HIP does not.
static inline size_t rulesHipPitch(size_t pitch, size_t width, size_t height) {
  return pitch == 0 && height == 1 ? width : pitch;
}

// Follows a call that has queued a copy from `source`, which is null for an array. CUDA has read a pageable
// source by then. HIP has only for copies of one dimension: for these it pins the buffer, and reads it later.
static inline cudaError_t rulesHipReleaseSource(cudaError_t status, const void* source, cudaStream_t stream) {
  hipPointerAttribute_t where;
  hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
  if (status != hipSuccess || !source) return status;
  status = hipPointerGetAttributes(&where, source);
  if (status != hipSuccess || where.type != hipMemoryTypeUnregistered) return status;
  status = hipStreamIsCapturing(stream, &capture);
  return status == hipSuccess && capture == hipStreamCaptureStatusNone ? hipStreamSynchronize(stream)
                                                                       : status;
}

static inline cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                                       size_t width, size_t height, cudaMemcpyKind kind) {
  return hipMemcpy2D(to, rulesHipPitch(to_pitch, width, height), from,
                     rulesHipPitch(from_pitch, width, height), width, height, kind);
}

static inline cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                                            size_t width, size_t height, cudaMemcpyKind kind,
                                            cudaStream_t stream RULES_HIP_DEFAULT(0)) {
  to_pitch = rulesHipPitch(to_pitch, width, height), from_pitch = rulesHipPitch(from_pitch, width, height);
  return rulesHipReleaseSource(hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, stream),
                               from, stream);
}

static inline cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from,
                                              size_t pitch, size_t width, size_t height,
                                              cudaMemcpyKind kind) {
  return hipMemcpy2DToArray(to, x, y, from, rulesHipPitch(pitch, width, height), width, height, kind);
}

static inline cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                                   size_t pitch, size_t width, size_t height,
                                                   cudaMemcpyKind kind,
                                                   cudaStream_t stream RULES_HIP_DEFAULT(0)) {
  pitch = rulesHipPitch(pitch, width, height);
  return rulesHipReleaseSource(hipMemcpy2DToArrayAsync(to, x, y, from, pitch, width, height, kind, stream),
                               from, stream);
}

static inline cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                                size_t y, size_t width, size_t height, cudaMemcpyKind kind) {
  return hipMemcpy2DFromArray(to, rulesHipPitch(pitch, width, height), from, x, y, width, height, kind);
}

static inline cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                                     size_t y, size_t width, size_t height,
                                                     cudaMemcpyKind kind,
                                                     cudaStream_t stream RULES_HIP_DEFAULT(0)) {
  return hipMemcpy2DFromArrayAsync(to, rulesHipPitch(pitch, width, height), from, x, y, width, height, kind,
                                   stream);
}

static inline cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* copy,
                                            cudaStream_t stream RULES_HIP_DEFAULT(0)) {
  return rulesHipReleaseSource(hipMemcpy3DAsync(copy, stream), copy ? copy->srcPtr.ptr : NULL, stream);
}

#endif
