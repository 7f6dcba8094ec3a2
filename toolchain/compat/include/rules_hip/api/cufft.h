#ifndef RULES_HIP_API_CUFFT_H_
#define RULES_HIP_API_CUFFT_H_

static inline cufftResult cufftGetProperty(libraryPropertyType type, int* value) {
  const hipfftLibraryPropertyType parts[] = {HIPFFT_MAJOR_VERSION, HIPFFT_MINOR_VERSION, HIPFFT_PATCH_LEVEL};
  return (unsigned)type > PATCH_LEVEL ? HIPFFT_INVALID_TYPE : hipfftGetProperty(parts[type], value);
}

#endif
