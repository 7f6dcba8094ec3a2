// What all of RCCL's functions share.
#ifndef RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RCCL_API_H_
#define RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RCCL_API_H_

#include <rccl/rccl.h>

#include <string>

#include "toolchain/cpu/libraries/call/call.h"

namespace rules_hip::cpu::rccl {

struct Codes {
  using Status = ncclResult_t;
  static constexpr char kTitle[] = "RCCL";
  static constexpr Status kInvalidValue = ncclInvalidArgument, kNotSupported = ncclInvalidUsage,
                          kOutOfMemory = ncclSystemError, kExecutionFailed = ncclUnhandledCudaError;
};

using Api = Frame<Codes>;

// For what would hang, or go wrong in silence, on GPUs. The program fails for it in the end.
inline void ReportDisagreement(const std::string& what) { ReportLibraryHang("RCCL: " + what + "."); }

inline int CurrentDevice() {
  int device = 0;
  Api::Require(hipGetDevice(&device) == hipSuccess, ncclUnhandledCudaError);
  return device;
}

class OnDevice {
 public:
  explicit OnDevice(int device) { Api::Require(hipSetDevice(device) == hipSuccess, ncclUnhandledCudaError); }
  ~OnDevice() { (void)hipSetDevice(before_); }

 private:
  const int before_ = CurrentDevice();
};

}  // namespace rules_hip::cpu::rccl

#endif  // RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RCCL_API_H_
