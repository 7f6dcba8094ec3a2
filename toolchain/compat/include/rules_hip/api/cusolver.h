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

struct cusolverRfCommon;
typedef struct cusolverRfCommon* cusolverRfHandle_t;

static inline cusolverStatus_t cusolverRfCreate(cusolverRfHandle_t* made) {
  return rulesHipAs_cusolverStatus_t(hipsolverRfCreate((hipsolverRfHandle_t*)made));
}

struct cusolverDnParams;
typedef struct cusolverDnParams* cusolverDnParams_t;

static inline cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t* made) {
  return rulesHipAs_cusolverStatus_t(hipsolverDnCreateParams((hipsolverDnParams_t*)made));
}

struct gesvdjInfo;
typedef struct gesvdjInfo* gesvdjInfo_t;

static inline cusolverStatus_t cusolverDnCreateGesvdjInfo(gesvdjInfo_t* made) {
  return rulesHipAs_cusolverStatus_t(hipsolverDnCreateGesvdjInfo((hipsolverGesvdjInfo_t*)made));
}

struct syevjInfo;
typedef struct syevjInfo* syevjInfo_t;

static inline cusolverStatus_t cusolverDnCreateSyevjInfo(syevjInfo_t* made) {
  return rulesHipAs_cusolverStatus_t(hipsolverDnCreateSyevjInfo((hipsolverSyevjInfo_t*)made));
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
