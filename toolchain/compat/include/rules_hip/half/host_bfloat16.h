// bfloat16 for a host compiler, which cannot parse HIP's header. The names and the layout are HIP's, so that
// a function declared in a .cpp file links with its definition in a .cu file.
#ifndef RULES_HIP_HALF_HOST_BFLOAT16_H_
#define RULES_HIP_HALF_HOST_BFLOAT16_H_

#ifndef _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_
#define _HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_

#include <rules_hip/round.h>

struct __hip_bfloat16_raw {
  unsigned short x;
};

struct alignas(4) __hip_bfloat162_raw {
  unsigned short x, y;
};

// Arithmetic and comparisons work through the conversions to and from float.
struct __hip_bfloat16 {
  __hip_bfloat16() = default;
  constexpr __hip_bfloat16(const __hip_bfloat16_raw& raw) : __x(raw.x) {}
  template <typename T, rules_hip::If<std::is_arithmetic<T>::value> = 0>
  __hip_bfloat16(T value) {
    const unsigned bits = rules_hip::bit_cast<unsigned>(rules_hip::to_odd_float(value));
    __x = value != value ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }

  operator float() const { return rules_hip::bit_cast<float>(static_cast<unsigned>(__x) << 16); }
  operator __hip_bfloat16_raw() const { return {__x}; }

  __hip_bfloat16& operator+=(__hip_bfloat16 other) { return *this = *this + other; }
  __hip_bfloat16& operator-=(__hip_bfloat16 other) { return *this = *this - other; }
  __hip_bfloat16& operator*=(__hip_bfloat16 other) { return *this = *this * other; }
  __hip_bfloat16& operator/=(__hip_bfloat16 other) { return *this = *this / other; }

 protected:
  unsigned short __x;
};

struct alignas(4) __hip_bfloat162 {
  __hip_bfloat162() = default;
  constexpr __hip_bfloat162(const __hip_bfloat16& low, const __hip_bfloat16& high) : x(low), y(high) {}
  __hip_bfloat162(const __hip_bfloat162_raw& raw)
      : x(__hip_bfloat16_raw{raw.x}), y(__hip_bfloat16_raw{raw.y}) {}
  // HIP's is not trivial either, and that decides how the type is passed to a function.
  __hip_bfloat162(const __hip_bfloat162& other) : x(other.x), y(other.y) {}
  __hip_bfloat162& operator=(const __hip_bfloat162&) = default;

  operator __hip_bfloat162_raw() const { return rules_hip::bit_cast<__hip_bfloat162_raw>(*this); }

  __hip_bfloat16 x, y;
};

inline float __bfloat162float(__hip_bfloat16 value) { return value; }
inline __hip_bfloat16 __float2bfloat16(float value) { return value; }

#endif
#endif  // RULES_HIP_HALF_HOST_BFLOAT16_H_
