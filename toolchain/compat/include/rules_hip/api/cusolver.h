// The handles are not void*, as hipSOLVER's are, so that a program can overload on them.
#ifndef RULES_HIP_API_CUSOLVER_H_
#define RULES_HIP_API_CUSOLVER_H_

struct cusolverDnContext;
typedef struct cusolverDnContext* cusolverDnHandle_t;

static inline cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t* handle) {
  return rulesHipAs_cusolverStatus_t(hipsolverDnCreate((hipsolverDnHandle_t*)handle));
}

struct cusolverSpContext;
typedef struct cusolverSpContext* cusolverSpHandle_t;

static inline cusolverStatus_t cusolverSpCreate(cusolverSpHandle_t* handle) {
  return rulesHipAs_cusolverStatus_t(hipsolverSpCreate((hipsolverSpHandle_t*)handle));
}

static inline cusolverStatus_t cusolverDnGetDeterministicMode(cusolverDnHandle_t handle,
                                                              cusolverDeterministicMode_t* mode) {
  hipsolverDeterministicMode_t hip = HIPSOLVER_DETERMINISTIC_RESULTS;
  const hipsolverStatus_t status = hipsolverDnGetDeterministicMode(handle, mode ? &hip : 0);
  if (status == HIPSOLVER_STATUS_SUCCESS) *mode = rulesHipAs_cusolverDeterministicMode_t(hip);
  return rulesHipAs_cusolverStatus_t(status);
}

typedef int cusolver_int_t;

#endif
