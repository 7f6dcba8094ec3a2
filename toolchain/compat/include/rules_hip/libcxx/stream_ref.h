// A stream that its holder does not own.
#ifndef RULES_HIP_LIBCXX_STREAM_REF_H_
#define RULES_HIP_LIBCXX_STREAM_REF_H_

#include <cuda_runtime_api.h>
#include <rules_hip/libcxx/std.h>

#include <stdexcept>

namespace cuda {

struct cuda_error : ::std::runtime_error {
  cuda_error(cudaError_t status, const char* what) : runtime_error(what), status_(status) {}
  cudaError_t status() const noexcept { return status_; }

 private:
  cudaError_t status_;
};

class stream_ref {
 public:
  using value_type = cudaStream_t;

  stream_ref() = default;
  constexpr stream_ref(cudaStream_t stream) noexcept : stream_(stream) {}
  stream_ref(int) = delete;
  stream_ref(::std::nullptr_t) = delete;

  constexpr cudaStream_t get() const noexcept { return stream_; }
  void sync() const { check(cudaStreamSynchronize(stream_)); }
  void wait() const { sync(); }
  bool is_done() const {
    const cudaError_t status = cudaStreamQuery(stream_);
    if (status != cudaErrorNotReady) check(status);
    return status == cudaSuccess;
  }
  bool ready() const { return is_done(); }

  friend constexpr bool operator==(stream_ref a, stream_ref b) noexcept { return a.stream_ == b.stream_; }
  friend constexpr bool operator!=(stream_ref a, stream_ref b) noexcept { return a.stream_ != b.stream_; }

 private:
  static void check(cudaError_t status) {
    if (status != cudaSuccess) rules_hip::throw_or_trap<cuda_error>(status, cudaGetErrorString(status));
  }

  cudaStream_t stream_ = nullptr;
};

}  // namespace cuda

#endif  // RULES_HIP_LIBCXX_STREAM_REF_H_
