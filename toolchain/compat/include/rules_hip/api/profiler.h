// These only mark a span for NVIDIA's profilers, and succeed when none is attached. HIP's twins always fail.
#ifndef RULES_HIP_API_PROFILER_H_
#define RULES_HIP_API_PROFILER_H_

static inline cudaError_t cudaProfilerStart(void) { return hipSuccess; }
static inline cudaError_t cudaProfilerStop(void) { return hipSuccess; }

#endif
