// cooperative_groups::memcpy_async. The copy is done at once, which a program cannot tell before it waits.
#ifndef _COOPERATIVE_GROUPS_MEMCPY_ASYNC
#define _COOPERATIVE_GROUPS_MEMCPY_ASYNC

#include <cooperative_groups.h>

#ifdef __HIP__
#include <rules_hip/groups/copy.h>

namespace cooperative_groups {

template <typename Group, typename T, typename Size>
RULES_HIP_DEVICE void memcpy_async(const Group& group, T* to, const T* from, const Size& bytes) {
  rules_hip::groups::copy(group, to, from, bytes);
}

// This form counts elements, and copies as many as both sides have.
template <typename Group, typename T, typename ToCount, typename FromCount>
RULES_HIP_DEVICE void memcpy_async(const Group& group, T* to, const ToCount& to_count, const T* from,
                                   const FromCount& from_count) {
  const size_t room = to_count, available = from_count;
  rules_hip::groups::copy(group, to, from, (room < available ? room : available) * sizeof(T));
}

template <typename Group>
RULES_HIP_DEVICE void wait(const Group& group) {
  group.sync();
}

template <unsigned kPending, typename Group>
RULES_HIP_DEVICE void wait_prior(const Group& group) {
  group.sync();
}

}  // namespace cooperative_groups

#endif
#endif  // _COOPERATIVE_GROUPS_MEMCPY_ASYNC
