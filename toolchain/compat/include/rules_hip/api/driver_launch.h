// The driver's oldest way to launch, in which a function keeps its block and its arguments from call to call.
#ifndef RULES_HIP_API_DRIVER_LAUNCH_H_
#define RULES_HIP_API_DRIVER_LAUNCH_H_

#include <stdlib.h>

// An entry stays for the next function at its address.
struct rulesHipKeptLaunch {
  CUfunction kernel;
  unsigned block[3], shared;
  size_t size;
  char arguments[4096];
  struct rulesHipKeptLaunch* next;
};
RULES_HIP_ONE_PER_PROGRAM struct rulesHipKeptLaunch* rulesHipKeptLaunches = 0;

// Returns null for no function, and where memory has run out.
static inline struct rulesHipKeptLaunch* rulesHipLaunchOf(CUfunction kernel) {
  struct rulesHipKeptLaunch* entry = __atomic_load_n(&rulesHipKeptLaunches, __ATOMIC_ACQUIRE);
  while (entry && entry->kernel != kernel) entry = entry->next;
  if (entry || !kernel || !(entry = (struct rulesHipKeptLaunch*)calloc(1, sizeof *entry))) return entry;
  entry->kernel = kernel;
  while (!__atomic_compare_exchange_n(&rulesHipKeptLaunches, &entry->next, entry, 1, __ATOMIC_RELEASE,
                                      __ATOMIC_RELAXED)) {
  }
  return entry;
}

static inline CUresult cuFuncSetBlockShape(CUfunction kernel, int x, int y, int z) {
  struct rulesHipKeptLaunch* launch = rulesHipLaunchOf(kernel);
  if (!launch) return CUDA_ERROR_INVALID_HANDLE;
  launch->block[0] = x, launch->block[1] = y, launch->block[2] = z;
  return CUDA_SUCCESS;
}

static inline CUresult cuFuncSetSharedSize(CUfunction kernel, unsigned size) {
  struct rulesHipKeptLaunch* launch = rulesHipLaunchOf(kernel);
  if (!launch) return CUDA_ERROR_INVALID_HANDLE;
  launch->shared = size;
  return CUDA_SUCCESS;
}

static inline CUresult cuParamSetSize(CUfunction kernel, unsigned size) {
  struct rulesHipKeptLaunch* launch = rulesHipLaunchOf(kernel);
  if (!launch) return CUDA_ERROR_INVALID_HANDLE;
  if (size > sizeof launch->arguments) return CUDA_ERROR_INVALID_VALUE;
  launch->size = size;
  return CUDA_SUCCESS;
}

static inline CUresult cuParamSetv(CUfunction kernel, int offset, void* value, unsigned size) {
  struct rulesHipKeptLaunch* launch = rulesHipLaunchOf(kernel);
  if (!launch) return CUDA_ERROR_INVALID_HANDLE;
  if (!value || offset < 0 || (size_t)offset + size > sizeof launch->arguments)
    return CUDA_ERROR_INVALID_VALUE;
  memcpy(launch->arguments + offset, value, size);
  return CUDA_SUCCESS;
}

static inline CUresult cuParamSeti(CUfunction kernel, int offset, unsigned value) {
  return cuParamSetv(kernel, offset, &value, sizeof value);
}

static inline CUresult cuParamSetf(CUfunction kernel, int offset, float value) {
  return cuParamSetv(kernel, offset, &value, sizeof value);
}

static inline CUresult cuLaunchGridAsync(CUfunction kernel, int width, int height, CUstream stream) {
  struct rulesHipKeptLaunch* launch = rulesHipLaunchOf(kernel);
  if (!launch) return CUDA_ERROR_INVALID_HANDLE;
  void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, launch->arguments, HIP_LAUNCH_PARAM_BUFFER_SIZE,
                   &launch->size, HIP_LAUNCH_PARAM_END};
  return (CUresult)hipModuleLaunchKernel(kernel, width, height, 1, launch->block[0], launch->block[1],
                                         launch->block[2], launch->shared, stream, NULL, extra);
}

static inline CUresult cuLaunchGrid(CUfunction kernel, int width, int height) {
  return cuLaunchGridAsync(kernel, width, height, NULL);
}

static inline CUresult cuLaunch(CUfunction kernel) { return cuLaunchGrid(kernel, 1, 1); }

#endif
