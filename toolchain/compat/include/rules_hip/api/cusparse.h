#ifndef RULES_HIP_API_CUSPARSE_H_
#define RULES_HIP_API_CUSPARSE_H_

// The handles and descriptors are not void*, as hipSPARSE's are, so that a program can overload on them.
struct cusparseContext;
typedef struct cusparseContext* cusparseHandle_t;

static inline cusparseStatus_t cusparseCreate(cusparseHandle_t* handle) {
  return hipsparseCreate((hipsparseHandle_t*)handle);
}

struct cusparseMatDescr;
typedef struct cusparseMatDescr* cusparseMatDescr_t;

static inline cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t* made) {
  return hipsparseCreateMatDescr((hipsparseMatDescr_t*)made);
}

struct cusparseColorInfo;
typedef struct cusparseColorInfo* cusparseColorInfo_t;

static inline cusparseStatus_t cusparseCreateColorInfo(cusparseColorInfo_t* made) {
  return hipsparseCreateColorInfo((hipsparseColorInfo_t*)made);
}

struct cusparseSpVecDescr;
typedef struct cusparseSpVecDescr* cusparseSpVecDescr_t;
typedef const struct cusparseSpVecDescr* cusparseConstSpVecDescr_t;

static inline cusparseStatus_t cusparseCreateSpVec(cusparseSpVecDescr_t* made, int64_t size, int64_t count,
                                                   void* indices, void* values,
                                                   cusparseIndexType_t index_type, cusparseIndexBase_t base,
                                                   cudaDataType type) {
  return hipsparseCreateSpVec((hipsparseSpVecDescr_t*)made, size, count, indices, values, index_type, base,
                              type);
}

static inline cusparseStatus_t cusparseCreateConstSpVec(cusparseConstSpVecDescr_t* made, int64_t size,
                                                        int64_t count, const void* indices,
                                                        const void* values, cusparseIndexType_t index_type,
                                                        cusparseIndexBase_t base, cudaDataType type) {
  return hipsparseCreateConstSpVec((hipsparseConstSpVecDescr_t*)made, size, count, indices, values,
                                   index_type, base, type);
}

struct cusparseDnVecDescr;
typedef struct cusparseDnVecDescr* cusparseDnVecDescr_t;
typedef const struct cusparseDnVecDescr* cusparseConstDnVecDescr_t;

static inline cusparseStatus_t cusparseCreateDnVec(cusparseDnVecDescr_t* made, int64_t size, void* values,
                                                   cudaDataType type) {
  return hipsparseCreateDnVec((hipsparseDnVecDescr_t*)made, size, values, type);
}

static inline cusparseStatus_t cusparseCreateConstDnVec(cusparseConstDnVecDescr_t* made, int64_t size,
                                                        const void* values, cudaDataType type) {
  return hipsparseCreateConstDnVec((hipsparseConstDnVecDescr_t*)made, size, values, type);
}

struct cusparseDnMatDescr;
typedef struct cusparseDnMatDescr* cusparseDnMatDescr_t;
typedef const struct cusparseDnMatDescr* cusparseConstDnMatDescr_t;

static inline cusparseStatus_t cusparseCreateDnMat(cusparseDnMatDescr_t* made, int64_t rows, int64_t columns,
                                                   int64_t ld, void* values, cudaDataType type,
                                                   cusparseOrder_t order) {
  return hipsparseCreateDnMat((hipsparseDnMatDescr_t*)made, rows, columns, ld, values, type, order);
}

static inline cusparseStatus_t cusparseCreateConstDnMat(cusparseConstDnMatDescr_t* made, int64_t rows,
                                                        int64_t columns, int64_t ld, const void* values,
                                                        cudaDataType type, cusparseOrder_t order) {
  return hipsparseCreateConstDnMat((hipsparseConstDnMatDescr_t*)made, rows, columns, ld, values, type, order);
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
