// CUB aligns the temporary storage that it is given, and rocPRIM takes it to be aligned. All of rocPRIM's
// algorithms divide it with one function, so this overload comes before them.
#ifndef RULES_HIP_API_PARALLEL_STORAGE_H_
#define RULES_HIP_API_PARALLEL_STORAGE_H_

#include <rules_hip/attributes.h>

#include <rules_hip/native_begin.h>
#include <rocprim/detail/temp_storage.hpp>
#include <rules_hip/native_end.h>

BEGIN_ROCPRIM_NAMESPACE
namespace detail {
namespace temp_storage {

template <typename Parts>
__host__ __device__ hipError_t partition(void* const storage, size_t& size, Parts parts) RULES_HIP_OVERRIDE {
  const auto whole = parts.get_layout();
  const size_t needed = whole.size + whole.alignment;
  if (storage == nullptr) {
    size = needed;
  } else if (size < needed) {
    return hipErrorInvalidValue;
  } else {
    parts.set_storage(static_cast<char*>(storage) + -reinterpret_cast<uintptr_t>(storage) % whole.alignment);
  }
  return hipSuccess;
}

}  // namespace temp_storage
}  // namespace detail
END_ROCPRIM_NAMESPACE

#endif
