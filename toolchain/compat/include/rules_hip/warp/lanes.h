// What a warp is, and the three operations that every warp function is made of.
//
// Under compat = "warp32" a warp has 32 lanes, so each half of a 64-lane wave is one. Under "native" a warp
// is a wave. This is the only header that knows the difference.
#ifndef RULES_HIP_WARP_LANES_H_
#define RULES_HIP_WARP_LANES_H_

#include <rules_hip/attributes.h>
#include <rules_hip/config.h>
#include <rules_hip/device/hip_runtime.h>

#if !RULES_HIP_COMPAT_NATIVE
static constexpr int warpSize = 32;
#elif !RULES_HIP_MIXED_WAVES
static constexpr int warpSize = RULES_HIP_WAVE_SIZE;
#else
// The host pass serves every architecture, so here the size is for device code only, and no constant.
static constexpr struct {
  RULES_HIP_DEVICE operator int() const { return __rules_hip_wave_size; }
} warpSize{};
#endif

// Programs often shuffle a variable that only the source lane has set. Without this attribute the optimiser
// takes the call for undefined behaviour, and deletes the test of the lane.
#define RULES_HIP_MAYBE_UNSET __attribute__((maybe_undef))

namespace rules_hip {
namespace warp {

#if RULES_HIP_COMPAT_NATIVE

// A set of lanes, one bit each.
using Lanes = unsigned long long;

// The mask parameter of a *_sync function. It exists to refuse a mask of the other mode's width.
struct Mask {
  template <typename T, If<sizeof(T) == 8> = 0>
  RULES_HIP_DEVICE constexpr Mask(T mask) : lanes(mask) {}
  __device__ Mask(unsigned) __attribute__((unavailable(
      "a 32-bit mask leaves out half of a 64-lane wave. Pass a 64-bit mask, or set compat = \"warp32\" on "
      "this target to keep CUDA's 32-lane warps.")));
  Lanes lanes;
};

#else

// A set of lanes, one bit each.
using Lanes = unsigned;

// The mask parameter of a *_sync function. It exists to refuse a mask of the other mode's width.
struct Mask {
  RULES_HIP_DEVICE constexpr Mask(unsigned mask) : lanes(mask) {}
  // A constant such as 0xffffffffUL is wide in type only.
  template <typename T, If<sizeof(T) == 8> = 0>
  RULES_HIP_DEVICE constexpr Mask(T mask) __attribute__((enable_if(mask >> 32 == 0, "")))
      : lanes(static_cast<unsigned>(mask)) {}
  template <typename T, If<sizeof(T) == 8> = 0>
  __device__ Mask(T) __attribute__((unavailable(
      "a warp has 32 lanes here, so its mask has 32 bits. For code that was ported to 64-lane waves, set "
      "compat = \"native\" on this target.")));
  Lanes lanes;
};

#endif

// The lanes that a warp has at least, on all of the architectures being built.
#if RULES_HIP_MIXED_WAVES
constexpr unsigned kFewestLanes = 32;
#else
constexpr unsigned kFewestLanes = warpSize;
#endif

// Whether a wave holds two warps. It folds to a constant.
RULES_HIP_DEVICE bool shares_wave() { return !RULES_HIP_COMPAT_NATIVE && __rules_hip_wave_size == 64; }

// The caller's lane in its wave.
RULES_HIP_DEVICE unsigned wave_lane() { return __lane_id(); }

// The wave lane at which the caller's warp begins.
RULES_HIP_DEVICE unsigned first_wave_lane() { return shares_wave() ? wave_lane() & 32 : 0; }

// The caller's lane in its warp.
RULES_HIP_DEVICE unsigned lane() { return shares_wave() ? wave_lane() & 31 : wave_lane(); }

// The first `count` lanes, for a count of at least 1.
RULES_HIP_DEVICE constexpr Lanes first_lanes(unsigned count) {
  return ~Lanes{0} >> (8 * sizeof(Lanes) - count);
}

RULES_HIP_DEVICE Lanes lanes_below(unsigned lane) { return (Lanes{1} << lane) - 1; }

RULES_HIP_DEVICE unsigned count(Lanes lanes) { return __builtin_popcountll(lanes); }

// The lowest and the highest of a set that is not empty.
RULES_HIP_DEVICE unsigned lowest(Lanes lanes) { return __builtin_ctzll(lanes); }
RULES_HIP_DEVICE unsigned highest(Lanes lanes) { return 63 - __builtin_clzll(lanes); }

// The driver reads the calls of these two, and removes them.
RULES_HIP_DEVICE void meet(unsigned long long) asm("rules_hip.meet");
RULES_HIP_DEVICE void meet(unsigned long long) {}
RULES_HIP_DEVICE void part() asm("rules_hip.part");
RULES_HIP_DEVICE void part() {}

// Names the lanes that take part in the cross-lane operations of a scope. That matters after a loop that
// waits for another thread, where lanes take turns: without one of these, an operation waits for the whole
// wave.
struct Together {
  RULES_HIP_DEVICE explicit Together(Lanes lanes) {
    meet(static_cast<unsigned long long>(lanes) << first_wave_lane());
  }
  RULES_HIP_DEVICE ~Together() { part(); }
};

// The `width` lanes that include the caller, where the warp is cut into such segments.
RULES_HIP_DEVICE Lanes segment(unsigned width) { return first_lanes(width) << (lane() & ~(width - 1)); }

// The active lanes of the caller's warp for which `predicate` holds.
RULES_HIP_DEVICE Lanes ballot(bool predicate) {
  return static_cast<Lanes>(__builtin_amdgcn_ballot_w64(predicate) >> first_wave_lane());
}

// Not a loop, which would take the CPU device as long to compile and to run as the shuffles in it.
template <unsigned kWords>
RULES_HIP_DEVICE void read_words(int* words, unsigned source) {
  read_words<kWords / 2>(words, source);
  read_words<kWords - kWords / 2>(words + kWords / 2, source);
}
template <>
RULES_HIP_DEVICE void read_words<1>(int* words, unsigned source) {
  *words = __builtin_amdgcn_ds_bpermute(source << 2, *words);
}

// The `value` of a lane of the caller's wave.
template <typename T>
RULES_HIP_DEVICE T read_wave_lane(T value, unsigned source) {
  constexpr unsigned kWords = (sizeof(T) + 3) / 4;
  int words[kWords] = {};
  __builtin_memcpy(words, &value, sizeof(T));
  read_words<kWords>(words, source);
  __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
  return value;
}

// The `value` of a lane of the caller's warp.
template <typename T>
RULES_HIP_DEVICE T read_lane(T value, unsigned source) {
  return read_wave_lane(value, first_wave_lane() | source);
}

// Orders memory accesses among the lanes of a warp. They run in lock step, so none has to wait.
RULES_HIP_DEVICE void sync() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

RULES_HIP_DEVICE void sync(Lanes lanes) {
  const Together together(lanes);
  sync();
}

// The lanes among some for which `predicate` holds.
RULES_HIP_DEVICE Lanes vote(Lanes lanes, bool predicate) {
  const Together together(lanes);
  return ballot(predicate) & lanes;
}

// The lanes that happen to run with the caller.
RULES_HIP_DEVICE Lanes active() {
  const Together together(0);
  return ballot(true);
}

}  // namespace warp
}  // namespace rules_hip

#endif  // RULES_HIP_WARP_LANES_H_
