// rocPRIM merges sorted blocks under a mask that it makes by shifting by end_bit, which is wrong where that
// is the key's width. These take the place of its comparison for the keys that are not promoted to a wider
// type.
#ifndef RULES_HIP_CUB_RADIX_SORT_H_
#define RULES_HIP_CUB_RADIX_SORT_H_

#include <rules_hip/cub/common.h>

#include <rules_hip/cub/begin.h>
#include <rocprim/device/detail/device_radix_sort.hpp>
#include <rules_hip/cub/end.h>

namespace rules_hip {
namespace cub {

template <bool kDescending, typename Key, typename Bits>
struct MaskedOrder {
  __host__ __device__ MaskedOrder(unsigned first, unsigned count, rocprim::identity_decomposer = {})
      : mask(count == 0 ? 0 : ~Bits() >> (8 * sizeof(Bits) - count) << first) {}

  __device__ bool operator()(const Key& a, const Key& b) const {
    return kDescending ? (b & mask) < (a & mask) : (a & mask) < (b & mask);
  }

  Key mask;
};

}  // namespace cub
}  // namespace rules_hip

BEGIN_ROCPRIM_NAMESPACE
namespace detail {

#define RULES_HIP_KEY(Key, Bits)                                              \
  template <bool kDescending>                                                 \
  struct radix_merge_compare<kDescending, true, Key, identity_decomposer>     \
      : ::rules_hip::cub::MaskedOrder<kDescending, Key, Bits> {               \
    using ::rules_hip::cub::MaskedOrder<kDescending, Key, Bits>::MaskedOrder; \
  };
#define RULES_HIP_KEYS(Signed) \
  RULES_HIP_KEY(Signed, unsigned Signed) RULES_HIP_KEY(unsigned Signed, unsigned Signed)
RULES_HIP_KEYS(int)
RULES_HIP_KEYS(long)
RULES_HIP_KEYS(long long)
RULES_HIP_KEYS(__int128)
#undef RULES_HIP_KEYS
#undef RULES_HIP_KEY

}  // namespace detail
END_ROCPRIM_NAMESPACE

#endif  // RULES_HIP_CUB_RADIX_SORT_H_
