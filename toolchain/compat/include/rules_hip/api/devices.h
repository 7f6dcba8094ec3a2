// Queries whose answers must agree with warpSize, __CUDA_ARCH__ and CUDART_VERSION. Those differ between
// targets, which is why no wrapper has external linkage.
#ifndef RULES_HIP_API_DEVICES_H_
#define RULES_HIP_API_DEVICES_H_

static inline int rulesHipWarpSize(int wave_size) {
#if defined(RULES_HIP_COMPAT_NATIVE) && RULES_HIP_COMPAT_NATIVE
  return wave_size;
#else
  (void)wave_size;
  return 32;
#endif
}

// HIP reports the gfx number as the compute capability. It shows through only where nothing is claimed.
static inline int rulesHipMajor(int gfx) { return RULES_HIP_CUDA_ARCH ? RULES_HIP_CUDA_ARCH / 100 : gfx; }
static inline int rulesHipMinor(int gfx) { return RULES_HIP_CUDA_ARCH ? RULES_HIP_CUDA_ARCH / 10 % 10 : gfx; }

// Whether the name of the current device's architecture starts so.
static inline int rulesHipDeviceIs(const char* family) {
  hipDeviceProp_t prop;
  int device = 0;
  return hipGetDevice(&device) == hipSuccess && hipGetDeviceProperties(&prop, device) == hipSuccess &&
         strncmp(prop.gcnArchName, family, strlen(family)) == 0;
}

static inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp* prop, int device) {
  const cudaError_t status = hipGetDeviceProperties(prop, device);
  if (status != hipSuccess) return status;
  prop->warpSize = rulesHipWarpSize(prop->warpSize);
  prop->major = rulesHipMajor(prop->major);
  prop->minor = rulesHipMinor(prop->minor);
  // HIP means by this that the host can read device memory.
  prop->unifiedAddressing = 1;
  prop->persistingL2CacheMaxSize = prop->accessPolicyMaxWindowSize = 0;
  return status;
}
#define cudaGetDeviceProperties_v2 cudaGetDeviceProperties
#define sparseCudaArraySupported sparseHipArraySupported
#define deferredMappingCudaArraySupported deferredMappingHipArraySupported

static inline cudaError_t rulesHipDeviceAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  if (value && (attribute == hipDeviceAttributePersistingL2CacheMaxSize ||
                attribute == hipDeviceAttributeAccessPolicyMaxWindowSize ||
                attribute == hipDeviceAttributeTccDriver)) {
    *value = 0;
    return hipSuccess;
  }
  const cudaError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (status != hipSuccess) return status;
  if (attribute == hipDeviceAttributeWarpSize) *value = rulesHipWarpSize(*value);
  if (attribute == hipDeviceAttributeComputeCapabilityMajor) *value = rulesHipMajor(*value);
  if (attribute == hipDeviceAttributeComputeCapabilityMinor) *value = rulesHipMinor(*value);
  return status;
}

static inline cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return rulesHipDeviceAttribute(value, rulesHipOf_cudaDeviceAttr(attribute), device);
}

static inline cudaError_t cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute, int from,
                                                    int to) {
  return hipDeviceGetP2PAttribute(value, rulesHipOf_cudaDeviceP2PAttr(attribute), from, to);
}

// No part of an AMD GPU's L2 cache can be set aside. The queries above say so, and CUDA treats a request for
// more than the maximum as a hint.
#define cudaLimitPersistingL2CacheSize ((enum cudaLimit)6)

// HIP's printf hands each line to the host, so it has no buffer to size. The value is kept to be read back.
RULES_HIP_ONE_PER_PROGRAM size_t rulesHipPrintfLimit = 1 << 20;

static inline cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
  if (limit == hipLimitPrintfFifoSize) rulesHipPrintfLimit = value;
  return limit == hipLimitPrintfFifoSize || limit == cudaLimitPersistingL2CacheSize
             ? hipSuccess
             : hipDeviceSetLimit(limit, value);
}

static inline cudaError_t cudaDeviceGetLimit(size_t* value, enum cudaLimit limit) {
  if (!value || (limit != hipLimitPrintfFifoSize && limit != cudaLimitPersistingL2CacheSize))
    return hipDeviceGetLimit(value, limit);
  *value = limit == hipLimitPrintfFifoSize ? rulesHipPrintfLimit : 0;
  return hipSuccess;
}

#define cudaThreadSetLimit cudaDeviceSetLimit
#define cudaThreadGetLimit cudaDeviceGetLimit

static inline cudaError_t cudaCtxResetPersistingL2Cache(void) { return hipSuccess; }

static inline cudaError_t rulesHipClaimVersion(cudaError_t status, int* version) {
  if (status == hipSuccess && RULES_HIP_CUDA_VERSION != 0) *version = RULES_HIP_CUDA_VERSION;
  return status;
}

static inline cudaError_t cudaRuntimeGetVersion(int* version) {
  return rulesHipClaimVersion(hipRuntimeGetVersion(version), version);
}

static inline cudaError_t cudaDriverGetVersion(int* version) {
  return rulesHipClaimVersion(hipDriverGetVersion(version), version);
}

// For the libraries' GetProperty functions. Returns whether the arguments were valid.
static inline int rulesHipClaimedProperty(libraryPropertyType type, int* value) {
  const int parts[] = {RULES_HIP_CUDA_VERSION / 1000, RULES_HIP_CUDA_VERSION % 1000 / 10, 0};
  if (!value || (unsigned)type > PATCH_LEVEL) return 0;
  *value = parts[type];
  return 1;
}

#endif
