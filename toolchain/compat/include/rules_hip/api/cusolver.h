// The handles are not void*, as hipSOLVER's are, so that a program can overload on them.
#ifndef RULES_HIP_API_CUSOLVER_H_
#define RULES_HIP_API_CUSOLVER_H_

struct cusolverDnContext;
typedef struct cusolverDnContext* cusolverDnHandle_t;

static inline cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t* handle) {
  return hipsolverDnCreate((hipsolverDnHandle_t*)handle);
}

struct cusolverSpContext;
typedef struct cusolverSpContext* cusolverSpHandle_t;

static inline cusolverStatus_t cusolverSpCreate(cusolverSpHandle_t* handle) {
  return hipsolverSpCreate((hipsolverSpHandle_t*)handle);
}

typedef int cusolver_int_t;

#endif
