// STAND-IN for the 16-bit conversions in clang's builtins. With F16C, a cast of a half is one instruction.
#include <stdint.h>

float __extendhfsf2(_Float16 value) { return value; }
_Float16 __truncsfhf2(float value) { return value; }

_Float16 __truncdfhf2(double value) {
  // Otherwise the two casts are merged into a call of this very function.
  volatile float single = value;
  return single;
}

// A __bf16 is returned in the low half of a float's register. With its own type, this function would call
// itself.
float __truncsfbf2(float value) {
  uint32_t bits = __builtin_bit_cast(uint32_t, value);
  uint32_t rounded = value != value ? 0x7fc0 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  return __builtin_bit_cast(float, rounded);
}

float __truncdfbf2(double value) { return __truncsfbf2(value); }
