// Warp shuffles, for any type that can be copied bit by bit.
#ifndef RULES_HIP_WARP_SHUFFLE_H_
#define RULES_HIP_WARP_SHUFFLE_H_

#include <rules_hip/warp/lanes.h>

// A shuffle works inside aligned segments of `width` lanes, so it stays in the caller's half of a wave
// without knowing which half that is. A width of 64 reaches the whole wave: rocPRIM calls the maskless forms
// with it.
namespace rules_hip {
namespace warp {

// PTX reads only as many bits of a distance as a lane number has.
RULES_HIP_DEVICE unsigned wrap(unsigned distance, unsigned width) {
  return distance & ((width - 1) | (warpSize - 1));
}

}  // namespace warp
}  // namespace rules_hip

template <typename T>
RULES_HIP_DEVICE T __shfl(RULES_HIP_MAYBE_UNSET T value, int source, int width = warpSize) {
  const rules_hip::warp::Together together(rules_hip::warp::segment(width));
  const unsigned self = rules_hip::warp::wave_lane();
  return rules_hip::warp::read_wave_lane(value, (self & ~(width - 1)) | (source & (width - 1)));
}

template <typename T>
RULES_HIP_DEVICE T __shfl_up(RULES_HIP_MAYBE_UNSET T value, unsigned delta, int width = warpSize) {
  const rules_hip::warp::Together together(rules_hip::warp::segment(width));
  const int self = rules_hip::warp::wave_lane(), other = self - rules_hip::warp::wrap(delta, width);
  return rules_hip::warp::read_wave_lane(value, other < (self & ~(width - 1)) ? self : other);
}

template <typename T>
RULES_HIP_DEVICE T __shfl_down(RULES_HIP_MAYBE_UNSET T value, unsigned delta, int width = warpSize) {
  const rules_hip::warp::Together together(rules_hip::warp::segment(width));
  const unsigned self = rules_hip::warp::wave_lane();
  delta = rules_hip::warp::wrap(delta, width);
  const bool inside = (self & (width - 1)) + delta < static_cast<unsigned>(width);
  return rules_hip::warp::read_wave_lane(value, inside ? self + delta : self);
}

// A lane may read from an earlier segment, but not from a later one.
template <typename T>
RULES_HIP_DEVICE T __shfl_xor(RULES_HIP_MAYBE_UNSET T value, int lane_mask, int width = warpSize) {
  const rules_hip::warp::Together together(rules_hip::warp::segment(width));
  const unsigned self = rules_hip::warp::wave_lane();
  const unsigned flipped = rules_hip::warp::wrap(lane_mask, width), other = self ^ flipped;
  const bool inside = flipped < static_cast<unsigned>(width) || other < self;
  return rules_hip::warp::read_wave_lane(value, inside ? other : self);
}

// A mask names the lanes to wait for, and those of a wave are there already. The <T> keeps a project's own
// maskless forms, which may be written in terms of these, from being called in a circle.

template <typename T>
RULES_HIP_DEVICE T __shfl_sync(rules_hip::warp::Mask mask, RULES_HIP_MAYBE_UNSET T value, int source,
                               int width = warpSize) {
  const rules_hip::warp::Together together(mask.lanes);
  return ::__shfl<T>(value, source, width);
}

template <typename T>
RULES_HIP_DEVICE T __shfl_up_sync(rules_hip::warp::Mask mask, RULES_HIP_MAYBE_UNSET T value, unsigned delta,
                                  int width = warpSize) {
  const rules_hip::warp::Together together(mask.lanes);
  return ::__shfl_up<T>(value, delta, width);
}

template <typename T>
RULES_HIP_DEVICE T __shfl_down_sync(rules_hip::warp::Mask mask, RULES_HIP_MAYBE_UNSET T value, unsigned delta,
                                    int width = warpSize) {
  const rules_hip::warp::Together together(mask.lanes);
  return ::__shfl_down<T>(value, delta, width);
}

template <typename T>
RULES_HIP_DEVICE T __shfl_xor_sync(rules_hip::warp::Mask mask, RULES_HIP_MAYBE_UNSET T value, int lane_mask,
                                   int width = warpSize) {
  const rules_hip::warp::Together together(mask.lanes);
  return ::__shfl_xor<T>(value, lane_mask, width);
}

// The conversion to a Mask would tie with a project's overload for a class that the value converts to. These
// need none, yet are less specialised than a project's own template.
#if !RULES_HIP_COMPAT_NATIVE
#define RULES_HIP_EXACT_MASK(name, Lane)                                                       \
  template <typename T, typename Bits, rules_hip::If<std::is_same<Bits, unsigned>::value> = 0> \
  RULES_HIP_DEVICE T name##_sync(Bits mask, RULES_HIP_MAYBE_UNSET T value, Lane lane,          \
                                 int width = warpSize) {                                       \
    return ::name##_sync<T>(rules_hip::warp::Mask(mask), value, lane, width);                  \
  }
RULES_HIP_EXACT_MASK(__shfl, int)
RULES_HIP_EXACT_MASK(__shfl_up, unsigned)
RULES_HIP_EXACT_MASK(__shfl_down, unsigned)
RULES_HIP_EXACT_MASK(__shfl_xor, int)
#undef RULES_HIP_EXACT_MASK
#endif

#endif  // RULES_HIP_WARP_SHUFFLE_H_
