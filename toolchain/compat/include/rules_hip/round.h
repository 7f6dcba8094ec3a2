// Rounding in CUDA's four modes, in software. AMD GPUs keep the mode in a register of the whole wave, which
// the compiler does not model, so every function here rounds to nearest and then corrects by one step.
#ifndef RULES_HIP_ROUND_H_
#define RULES_HIP_ROUND_H_

#include <rules_hip/attributes.h>

#include <limits>

// Opens a block in which each operation rounds on its own, with no fusing into a multiply-add.
#define RULES_HIP_UNFUSED _Pragma("clang fp contract(off)")

// Calls define(suffix, mode, ...) for each mode but the nearest, or for all four.
#define RULES_HIP_DIRECTED_MODES(define, ...)                                                               \
  define(_rz, rules_hip::Round::kTowardZero, __VA_ARGS__) define(_rd, rules_hip::Round::kDown, __VA_ARGS__) \
      define(_ru, rules_hip::Round::kUp, __VA_ARGS__)
#define RULES_HIP_ALL_MODES(define, ...) \
  define(_rn, rules_hip::Round::kNearest, __VA_ARGS__) RULES_HIP_DIRECTED_MODES(define, __VA_ARGS__)

namespace rules_hip {

enum class Round { kNearest, kTowardZero, kDown, kUp };

// Rounds a number in `mode`, given the T `nearest` to it and the sign of the number's `excess` over that. An
// excess of NaN counts as none. T is any floating-point type with the sign in its top bit.
template <typename T, typename Excess>
RULES_HIP_HOST_DEVICE T correct(Round mode, T nearest, Excess excess) {
  using Bits = Unsigned<sizeof(T)>;
  const Bits bits = bit_cast<Bits>(nearest);
  const bool negative = bits >> (8 * sizeof(T) - 1);
  if (mode == Round::kTowardZero) mode = negative ? Round::kUp : Round::kDown;
  const bool up = mode == Round::kUp && excess > 0, down = mode == Round::kDown && excess < 0;
  if (!up && !down) return nearest;
  return bit_cast<T>(static_cast<Bits>(up != negative ? bits + 1 : bits - 1));
}

// Rounds to odd: an inexact result has its last bit set. A second rounding, to a type that is narrower by two
// bits or more, then gives what a single one would.
RULES_HIP_HOST_DEVICE float to_odd(float nearest, float excess) {
  if (!(excess < 0 || excess > 0)) return nearest;
  return bit_cast<float>(bit_cast<unsigned>(correct(Round::kTowardZero, nearest, excess)) | 1);
}

RULES_HIP_HOST_DEVICE float to_odd_float(double x) {
  const float nearest = static_cast<float>(x);
  return to_odd(nearest, (x > nearest) - (x < nearest));
}

template <typename Int, If<std::is_integral<Int>::value> = 0>
RULES_HIP_HOST_DEVICE float to_odd_float(Int x) {
  // The lowest 11 bits of a large number, which a double has no room for, are gathered into the 12th.
  const unsigned long long bits = x;
  const bool large = sizeof(Int) == 8 && (x < 0 ? 0 - bits : bits) >> 53 != 0;
  if (large && (bits & 0x7ff) != 0) x = static_cast<Int>((bits & ~0x7ffull) | 0x800);
  return to_odd_float(static_cast<double>(x));
}

// Converts to an integer as PTX does: a value out of range saturates, where C++ leaves it undefined.
template <typename Int, typename Real>
RULES_HIP_HOST_DEVICE Int to_integer(Round mode, Real x) {
  constexpr Int kLowest = std::numeric_limits<Int>::lowest(), kHighest = (std::numeric_limits<Int>::max)();
  if (x != x)
    return sizeof(Int) == 8 || sizeof(Real) == 8 ? static_cast<Int>(1ull << (8 * sizeof(Int) - 1)) : 0;
  if (mode == Round::kNearest) x = sizeof(Real) == 4 ? __builtin_rintf(x) : __builtin_rint(x);
  if (mode == Round::kDown) x = sizeof(Real) == 4 ? __builtin_floorf(x) : __builtin_floor(x);
  if (mode == Round::kUp) x = sizeof(Real) == 4 ? __builtin_ceilf(x) : __builtin_ceil(x);
  if (x <= static_cast<Real>(kLowest)) return kLowest;
  return x >= static_cast<Real>(kHighest) ? kHighest : static_cast<Int>(x);
}

}  // namespace rules_hip

#endif  // RULES_HIP_ROUND_H_
