// Arithmetic on the bytes or halves of a 32-bit word: the __v* intrinsics, the dot products, and DPX.
#ifndef RULES_HIP_DEVICE_SIMD_H_
#define RULES_HIP_DEVICE_SIMD_H_

#include <rules_hip/attributes.h>
#include <rules_hip/device/hip_runtime.h>

#include <limits>

namespace rules_hip {
namespace simd {

// `Part` is the type of one part of the word. Parts are worked on in a type in which they cannot overflow.
template <typename Part>
using Wide = typename std::conditional<sizeof(Part) < 4, int, long long>::type;

template <typename Part>
RULES_HIP_HOST_DEVICE Wide<Part> part(unsigned word, unsigned index) {
  return static_cast<Part>(word >> (8 * sizeof(Part) * index));
}

// The word whose parts are op(index), cut to size.
template <typename Part, typename Op>
RULES_HIP_HOST_DEVICE unsigned pack(Op op) {
  unsigned word = 0;
#pragma unroll
  for (unsigned i = 0; i < 4 / sizeof(Part); ++i) {
    word |= static_cast<unsigned>(static_cast<Unsigned<sizeof(Part)>>(op(i))) << (8 * sizeof(Part) * i);
  }
  return word;
}

template <typename Part, typename Op>
RULES_HIP_HOST_DEVICE unsigned sum(Op op) {
  unsigned total = 0;
#pragma unroll
  for (unsigned i = 0; i < 4 / sizeof(Part); ++i) total += op(i);
  return total;
}

template <typename T>
RULES_HIP_HOST_DEVICE T least(T a, T b) {
  return a < b ? a : b;
}
template <typename T>
RULES_HIP_HOST_DEVICE T most(T a, T b) {
  return a < b ? b : a;
}
template <typename T>
RULES_HIP_HOST_DEVICE T relu(T a) {
  return most(a, T{0});
}
RULES_HIP_HOST_DEVICE int distance(int a, int b) { return a < b ? b - a : a - b; }

template <typename Part>
RULES_HIP_HOST_DEVICE int saturate(int x) {
  return least<int>(most<int>(x, std::numeric_limits<Part>::lowest()), (std::numeric_limits<Part>::max)());
}

// Adds to `total` the products of the parts of `a` with those of `b`, from its part `first` on.
template <typename Left, typename Right>
RULES_HIP_DEVICE unsigned dot(unsigned a, unsigned b, unsigned first, unsigned total) {
#pragma unroll
  for (unsigned i = 0; i < 4 / sizeof(Left); ++i) total += part<Left>(a, i) * part<Right>(b, first + i);
  return total;
}

}  // namespace simd
}  // namespace rules_hip

// The body of an intrinsic. `result` is an expression in a, b and c, the parts of the words x, y and z.
#define RULES_HIP_PARTWISE(gather, Type, result, x, y, z)                                \
  using namespace rules_hip::simd;                                                       \
  using Part = Type;                                                                     \
  return gather<Part>([=](unsigned i) {                                                  \
    __attribute__((unused)) const Wide<Part> a = part<Part>(x, i), b = part<Part>(y, i), \
                                             c = part<Part>(z, i);                       \
    return result;                                                                       \
  });

// Each of these defines name2 for halves and name4 for bytes.
#define RULES_HIP_UNARY(name, result)                                                               \
  RULES_HIP_SHIM RULES_HIP_DEVICE unsigned name##2(unsigned x){RULES_HIP_PARTWISE(                  \
      pack, short, result, x, 0, 0)} RULES_HIP_SHIM RULES_HIP_DEVICE unsigned name##4(unsigned x) { \
    RULES_HIP_PARTWISE(pack, signed char, result, x, 0, 0)                                          \
  }
#define RULES_HIP_BINARY(name, sign, gather, result)                                                       \
  RULES_HIP_SHIM RULES_HIP_DEVICE unsigned name##2(unsigned x, unsigned y){RULES_HIP_PARTWISE(             \
      gather, sign short, result, x, y, 0)} RULES_HIP_SHIM RULES_HIP_DEVICE unsigned name##4(unsigned x,   \
                                                                                             unsigned y) { \
    RULES_HIP_PARTWISE(gather, sign char, result, x, y, 0)                                                 \
  }
#define RULES_HIP_BOTH_SIGNS(name, gather, result) \
  RULES_HIP_BINARY(name##s, signed, gather, result) RULES_HIP_BINARY(name##u, unsigned, gather, result)
#define RULES_HIP_ORDER(name, op) \
  RULES_HIP_BOTH_SIGNS(__vcmp##name, pack, -(a op b)) RULES_HIP_BOTH_SIGNS(__vset##name, pack, (a op b))

RULES_HIP_UNARY(__vabs, distance(a, 0))
RULES_HIP_UNARY(__vabsss, saturate<Part>(distance(a, 0)))
RULES_HIP_UNARY(__vneg, -a)
RULES_HIP_UNARY(__vnegss, saturate<Part>(-a))

RULES_HIP_BINARY(__vadd, unsigned, pack, (a + b))
RULES_HIP_BINARY(__vaddss, signed, pack, saturate<Part>(a + b))
RULES_HIP_BINARY(__vaddus, unsigned, pack, saturate<Part>(a + b))
RULES_HIP_BINARY(__vsub, unsigned, pack, (a - b))
RULES_HIP_BINARY(__vsubss, signed, pack, saturate<Part>(a - b))
RULES_HIP_BINARY(__vsubus, unsigned, pack, saturate<Part>(a - b))
RULES_HIP_BINARY(__vhaddu, unsigned, pack, (a + b) >> 1)
// An average rounds away from zero.
RULES_HIP_BOTH_SIGNS(__vavg, pack, (a + b + (a + b >= 0)) >> 1)
RULES_HIP_BOTH_SIGNS(__vabsdiff, pack, distance(a, b))
RULES_HIP_BOTH_SIGNS(__vsad, sum, distance(a, b))
RULES_HIP_BOTH_SIGNS(__vmin, pack, least(a, b))
RULES_HIP_BOTH_SIGNS(__vmax, pack, most(a, b))

RULES_HIP_BINARY(__vcmpeq, unsigned, pack, -(a == b))
RULES_HIP_BINARY(__vcmpne, unsigned, pack, -(a != b))
RULES_HIP_BINARY(__vseteq, unsigned, pack, (a == b))
RULES_HIP_BINARY(__vsetne, unsigned, pack, (a != b))
RULES_HIP_ORDER(lt, <)
RULES_HIP_ORDER(le, <=)
RULES_HIP_ORDER(gt, >)
RULES_HIP_ORDER(ge, >=)

#undef RULES_HIP_ORDER
#undef RULES_HIP_BOTH_SIGNS
#undef RULES_HIP_BINARY
#undef RULES_HIP_UNARY

// DPX. `Word` is the type of the arguments, and a sum wraps to the size of its part.
#define RULES_HIP_TERNARY(name, Word, Type, result)                        \
  RULES_HIP_SHIM RULES_HIP_HOST_DEVICE Word name(Word x, Word y, Word z) { \
    RULES_HIP_PARTWISE(pack, Type, result, x, y, z)                        \
  }
#define RULES_HIP_DPX(name, pick, suffix, Word, Type)                       \
  RULES_HIP_TERNARY(__vi##name##3##suffix, Word, Type, pick(pick(a, b), c)) \
  RULES_HIP_TERNARY(__viadd##name##suffix, Word, Type, pick<Wide<Part>>(static_cast<Part>(a + b), c))
#define RULES_HIP_DPX_RELU(name, pick, suffix, Word, Type)                                                \
  RULES_HIP_SHIM RULES_HIP_HOST_DEVICE Word __vi##name##suffix##_relu(Word x, Word y){RULES_HIP_PARTWISE( \
      pack, Type, relu(pick(a, b)), x, y, 0)} RULES_HIP_TERNARY(__vi##name##3##suffix##_relu, Word, Type, \
                                                                relu(pick(pick(a, b), c)))                \
      RULES_HIP_TERNARY(__viadd##name##suffix##_relu, Word, Type,                                         \
                        relu(pick<Wide<Part>>(static_cast<Part>(a + b), c)))
// These also tell whether the first argument was picked.
#define RULES_HIP_DPX_WHICH(name, op, sign, letter)                                                   \
  RULES_HIP_SHIM RULES_HIP_HOST_DEVICE sign __vib##name##_##letter##32(sign a, sign b, bool* first) { \
    return (*first = a op b) ? a : b;                                                                 \
  }                                                                                                   \
  RULES_HIP_SHIM RULES_HIP_HOST_DEVICE unsigned __vib##name##_##letter##16x2(unsigned x, unsigned y,  \
                                                                             bool* high, bool* low) { \
    RULES_HIP_PARTWISE(pack, sign short, (*(i == 0 ? low : high) = a op b) ? a : b, x, y, 0)          \
  }
#define RULES_HIP_DPX_FAMILY(name, pick, op)                  \
  RULES_HIP_DPX(name, pick, _s32, int, int)                   \
  RULES_HIP_DPX(name, pick, _u32, unsigned, unsigned)         \
  RULES_HIP_DPX(name, pick, _s16x2, unsigned, short)          \
  RULES_HIP_DPX(name, pick, _u16x2, unsigned, unsigned short) \
  RULES_HIP_DPX_RELU(name, pick, _s32, int, int)              \
  RULES_HIP_DPX_RELU(name, pick, _s16x2, unsigned, short)     \
  RULES_HIP_DPX_WHICH(name, op, signed, s)                    \
  RULES_HIP_DPX_WHICH(name, op, unsigned, u)

RULES_HIP_DPX_FAMILY(min, least, <=)
RULES_HIP_DPX_FAMILY(max, most, >=)

#undef RULES_HIP_DPX_FAMILY
#undef RULES_HIP_DPX_WHICH
#undef RULES_HIP_DPX_RELU
#undef RULES_HIP_DPX
#undef RULES_HIP_TERNARY
#undef RULES_HIP_PARTWISE

// The compiler turns __dp4a into one instruction where the GPU has it.
#define RULES_HIP_DOT(name, sign, Left, first, VectorA, VectorB)                       \
  RULES_HIP_SHIM RULES_HIP_DEVICE sign name(sign a, sign b, sign total) {              \
    return rules_hip::simd::dot<sign Left, sign char>(a, b, first, total);             \
  }                                                                                    \
  RULES_HIP_SHIM RULES_HIP_DEVICE sign name(VectorA a, VectorB b, sign total) {        \
    return name<0>(rules_hip::bit_cast<sign>(a), rules_hip::bit_cast<sign>(b), total); \
  }
RULES_HIP_DOT(__dp4a, signed, char, 0, char4, char4)
RULES_HIP_DOT(__dp4a, unsigned, char, 0, uchar4, uchar4)
RULES_HIP_DOT(__dp2a_lo, signed, short, 0, short2, char4)
RULES_HIP_DOT(__dp2a_lo, unsigned, short, 0, ushort2, uchar4)
RULES_HIP_DOT(__dp2a_hi, signed, short, 2, short2, char4)
RULES_HIP_DOT(__dp2a_hi, unsigned, short, 2, ushort2, uchar4)
#undef RULES_HIP_DOT

#endif  // RULES_HIP_DEVICE_SIMD_H_
