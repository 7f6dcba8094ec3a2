// A copy that the threads of a group share.
#ifndef RULES_HIP_GROUPS_COPY_H_
#define RULES_HIP_GROUPS_COPY_H_

#include <rules_hip/attributes.h>

#include <stddef.h>
#include <stdint.h>

namespace rules_hip {
namespace groups {

template <size_t kWidth, typename Group>
RULES_HIP_HOST_DEVICE void copy_words(const Group& group, void* to, const void* from, size_t bytes) {
  for (size_t i = group.thread_rank() * kWidth; i < bytes; i += group.size() * kWidth) {
    __builtin_memcpy(__builtin_assume_aligned(static_cast<char*>(to) + i, kWidth),
                     __builtin_assume_aligned(static_cast<const char*>(from) + i, kWidth), kWidth);
  }
}

template <typename Group>
RULES_HIP_HOST_DEVICE void copy(const Group& group, void* to, const void* from, size_t bytes) {
  const uintptr_t alignment = reinterpret_cast<uintptr_t>(to) | reinterpret_cast<uintptr_t>(from) | bytes;
  if (alignment % 16 == 0) return copy_words<16>(group, to, from, bytes);
  if (alignment % 4 == 0) return copy_words<4>(group, to, from, bytes);
  copy_words<1>(group, to, from, bytes);
}

}  // namespace groups
}  // namespace rules_hip

#endif  // RULES_HIP_GROUPS_COPY_H_
