#ifndef RULES_HIP_API_CUSPARSE_H_
#define RULES_HIP_API_CUSPARSE_H_

// Not void*, as hipSPARSE's is, so that a program can overload on it.
struct cusparseContext;
typedef struct cusparseContext* cusparseHandle_t;

static inline cusparseStatus_t cusparseCreate(cusparseHandle_t* handle) {
  return hipsparseCreate((hipsparseHandle_t*)handle);
}

static inline const char* cusparseGetErrorName(cusparseStatus_t status) {
  RULES_HIP_EACH_CUSPARSE_CODE(RULES_HIP_RETURN_NAME)
  return hipsparseGetErrorName(status);
}

// The result's address only tells host memory from device memory, and is not written to.
static inline cusparseStatus_t cusparseSpVV_bufferSize(cusparseHandle_t handle, cusparseOperation_t op,
                                                       cusparseConstSpVecDescr_t x,
                                                       cusparseConstDnVecDescr_t y, const void* result,
                                                       cudaDataType type, size_t* size) {
  return hipsparseSpVV_bufferSize(handle, op, x, y, (void*)result, type, size);
}

#endif
