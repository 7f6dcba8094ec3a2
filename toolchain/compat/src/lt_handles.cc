#include <map>
#include <mutex>
#include <set>

#include "toolchain/compat/src/lt.h"

namespace {

// cuBLAS lets a program cast its cublasHandle_t to a cublasLtHandle_t, and hipBLAS does not. So a handle that
// cublasLtCreate did not make gets a stand-in on the current device.
class Handles {
 public:
  static Handles& get() {
    static Handles& handles = *new Handles;
    return handles;
  }

  void add(hipblasLtHandle_t handle) {
    const std::lock_guard<std::mutex> lock(mutex_);
    created_.insert(handle);
  }

  bool remove(hipblasLtHandle_t handle) {
    const std::lock_guard<std::mutex> lock(mutex_);
    return created_.erase(handle) != 0;
  }

  hipblasLtHandle_t resolve(cublasLtHandle_t handle) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (!handle || created_.count(handle)) return handle;
    int device = 0;
    if (hipGetDevice(&device) != hipSuccess) return nullptr;
    hipblasLtHandle_t& stand_in = stand_ins_[{handle, device}];
    if (!stand_in && hipblasLtCreate(&stand_in) != HIPBLAS_STATUS_SUCCESS) stand_in = nullptr;
    return stand_in;
  }

 private:
  std::mutex mutex_;
  std::set<hipblasLtHandle_t> created_;
  std::map<std::pair<cublasLtHandle_t, int>, hipblasLtHandle_t> stand_ins_;
};

}  // namespace

using rules_hip::lt::cuda_status;

hipblasLtHandle_t rules_hip::lt::hip_handle(cublasLtHandle_t handle) {
  return Handles::get().resolve(handle);
}

cublasStatus_t cublasLtCreate(cublasLtHandle_t* handle) {
  if (!handle) return CUBLAS_STATUS_INVALID_VALUE;
  hipblasLtHandle_t created = nullptr;
  RULES_HIP_TRY(cuda_status(hipblasLtCreate(&created)));
  Handles::get().add(created);
  *handle = static_cast<cublasLtHandle_t>(created);
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
  return Handles::get().remove(handle) ? cuda_status(hipblasLtDestroy(handle))
                                       : CUBLAS_STATUS_NOT_INITIALIZED;
}
