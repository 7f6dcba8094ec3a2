// Programs compare and log the names of errors, so the names stay CUDA's.
#ifndef RULES_HIP_API_ERRORS_H_
#define RULES_HIP_API_ERRORS_H_

// For the generated RULES_HIP_EACH_*_CODE lists, in a function with a variable named status.
#define RULES_HIP_RETURN_NAME(code) \
  if ((int)status == (int)code) return #code;

static inline const char* cudaGetErrorName(cudaError_t status) {
  RULES_HIP_EACH_RUNTIME_CODE(RULES_HIP_RETURN_NAME)
  return hipGetErrorName(status);
}

#endif
