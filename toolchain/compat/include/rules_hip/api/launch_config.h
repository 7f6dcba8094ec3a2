// Launches with attributes. HIP has none by which a kernel may overlap the one before it.
#ifndef RULES_HIP_API_LAUNCH_CONFIG_H_
#define RULES_HIP_API_LAUNCH_CONFIG_H_

#define cudaLaunchAttributeIgnore ((hipLaunchAttributeID)0)
#define cudaLaunchAttributeProgrammaticStreamSerialization ((hipLaunchAttributeID)6)

typedef union cudaLaunchAttributeValue {
  char pad[64];
  hipAccessPolicyWindow accessPolicyWindow;
  int cooperative;
  int programmaticStreamSerializationAllowed;
  int priority;
#if HIP_VERSION_MAJOR >= 7
  hipSynchronizationPolicy syncPolicy;
  hipLaunchMemSyncDomainMap memSyncDomainMap;
  hipLaunchMemSyncDomain memSyncDomain;
#endif
} cudaLaunchAttributeValue;

typedef struct cudaLaunchAttribute_st {
  hipLaunchAttributeID id;
  char pad[8 - sizeof(hipLaunchAttributeID)];
  cudaLaunchAttributeValue val;
} cudaLaunchAttribute;

typedef struct cudaLaunchConfig_st {
  dim3 gridDim;
  dim3 blockDim;
  size_t dynamicSmemBytes;
  cudaStream_t stream;
  cudaLaunchAttribute* attrs;
  unsigned numAttrs;
} cudaLaunchConfig_t;

// The other attributes are hints, or allow what nothing may rely on.
static inline cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel,
                                              void** arguments) {
  unsigned i;
  if (!config) return hipErrorInvalidValue;
  for (i = 0; i < config->numAttrs; ++i) {
    if (config->attrs[i].id == hipLaunchAttributeCooperative && config->attrs[i].val.cooperative) {
      return cudaLaunchCooperativeKernel(kernel, config->gridDim, config->blockDim, arguments,
                                         config->dynamicSmemBytes, config->stream);
    }
  }
  return cudaLaunchKernel(kernel, config->gridDim, config->blockDim, arguments, config->dynamicSmemBytes,
                          config->stream);
}

#ifdef __HIP__
// A kernel starts only when the one before it in its stream has ended, so there is nothing to wait for.
static inline __attribute__((device)) void cudaGridDependencySynchronize(void) {}
static inline __attribute__((device)) void cudaTriggerProgrammaticLaunchCompletion(void) {}
#endif

#endif
