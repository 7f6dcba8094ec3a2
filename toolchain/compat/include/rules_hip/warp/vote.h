// Warp votes, matches and synchronisation.
#ifndef RULES_HIP_WARP_VOTE_H_
#define RULES_HIP_WARP_VOTE_H_

#include <rules_hip/warp/lanes.h>

RULES_HIP_SHIM RULES_HIP_DEVICE rules_hip::warp::Lanes __activemask() { return rules_hip::warp::active(); }

RULES_HIP_SHIM RULES_HIP_DEVICE void __syncwarp() { rules_hip::warp::sync(~rules_hip::warp::Lanes{0}); }
RULES_HIP_SHIM RULES_HIP_DEVICE void __syncwarp(rules_hip::warp::Mask mask) {
  rules_hip::warp::sync(mask.lanes);
}

RULES_HIP_SHIM RULES_HIP_DEVICE rules_hip::warp::Lanes __ballot_sync(rules_hip::warp::Mask mask,
                                                                     int predicate) {
  return rules_hip::warp::vote(mask.lanes, predicate);
}

RULES_HIP_SHIM RULES_HIP_DEVICE int __any_sync(rules_hip::warp::Mask mask, int predicate) {
  return rules_hip::warp::vote(mask.lanes, predicate) != 0;
}

// It looks for a lane that says no, since a mask may name lanes that have exited.
RULES_HIP_SHIM RULES_HIP_DEVICE int __all_sync(rules_hip::warp::Mask mask, int predicate) {
  return rules_hip::warp::vote(mask.lanes, !predicate) == 0;
}

RULES_HIP_SHIM RULES_HIP_DEVICE int __uni_sync(rules_hip::warp::Mask mask, int predicate) {
  return __all_sync(mask, predicate) | __all_sync(mask, !predicate);
}

namespace rules_hip {
namespace warp {

// Matches compare bits, so a NaN equals itself and 0.0 differs from -0.0.
template <typename T,
          typename Bits = typename std::conditional<sizeof(T) <= 4, unsigned, unsigned long long>::type>
RULES_HIP_DEVICE Bits bits_of(T value) {
  static_assert(sizeof(T) <= 8, "A warp match takes a value of at most 64 bits.");
  Bits bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  return bits;
}

// The lanes among `members` that hold the same value as the caller. Each round settles one distinct value.
template <typename T>
RULES_HIP_DEVICE Lanes match(Lanes members, T value) {
  const Together together(members);
  const auto bits = bits_of(value);
  Lanes peers = 0;
  for (Lanes left = members; left != 0;) {
    const bool same = read_lane(bits, lowest(left)) == bits;
    const Lanes group = ballot(same) & members;
    if (same) peers = group;
    left &= ~group;
  }
  return peers;
}

}  // namespace warp
}  // namespace rules_hip

template <typename T>
RULES_HIP_DEVICE rules_hip::warp::Lanes __match_any_sync(rules_hip::warp::Mask mask, T value) {
  return rules_hip::warp::match(rules_hip::warp::vote(mask.lanes, true), value);
}

template <typename T>
RULES_HIP_DEVICE rules_hip::warp::Lanes __match_all_sync(rules_hip::warp::Mask mask, T value, int* all) {
  namespace warp = rules_hip::warp;
  const warp::Together together(mask.lanes);
  const warp::Lanes members = warp::ballot(true) & mask.lanes;
  const auto bits = warp::bits_of(value);
  *all = __all_sync(mask, warp::read_lane(bits, warp::lowest(members)) == bits);
  return *all ? members : 0;
}

#if RULES_HIP_COMPAT_NATIVE

// HIP's maskless matches, which ported code may use.

template <typename T>
RULES_HIP_DEVICE rules_hip::warp::Lanes __match_any(T value) {
  return __match_any_sync(~0ull, value);
}

template <typename T>
RULES_HIP_DEVICE rules_hip::warp::Lanes __match_all(T value, int* all) {
  return __match_all_sync(~0ull, value, all);
}

// The driver sends a project's ::__ballot here.
namespace rules_hip {
namespace maskless {
using ::__all;
using ::__any;
using ::__ballot;
}  // namespace maskless
}  // namespace rules_hip

#else

// The maskless votes of CUDA 8. rocPRIM needs HIP's, for the whole wave, and calls them as ::__ballot and so
// on. Such a call does not look past the global declarations, whereas a plain one sees these too. The driver
// sends a project's ::__ballot here.
namespace rules_hip {
namespace maskless {

RULES_HIP_DEVICE unsigned __ballot(int predicate) RULES_HIP_OVERRIDE { return warp::vote(~0u, predicate); }
RULES_HIP_DEVICE int __any(int predicate) RULES_HIP_OVERRIDE { return warp::vote(~0u, predicate) != 0; }
RULES_HIP_DEVICE int __all(int predicate) RULES_HIP_OVERRIDE { return warp::vote(~0u, !predicate) == 0; }

}  // namespace maskless
}  // namespace rules_hip

using namespace rules_hip::maskless;

#endif

#endif  // RULES_HIP_WARP_VOTE_H_
