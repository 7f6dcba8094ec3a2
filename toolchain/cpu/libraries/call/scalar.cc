#include "toolchain/cpu/libraries/call/scalar.h"

#include <algorithm>
#include <complex>

#include "toolchain/cpu/runtime/library.h"
#include "toolchain/cpu/runtime/narrow_float.h"

namespace rules_hip::cpu {
namespace {

template <typename T>
T& At(const void* data, int64_t index) {
  return static_cast<T*>(const_cast<void*>(data))[index];
}

void Announce(hipDataType type, const void* data, int64_t index, bool writes) {
  if (ChecksLibraryAccesses())
    CheckLibraryAccess(static_cast<const char*>(data) + index * ElementSize(type), ElementSize(type), writes);
}

}  // namespace

Scalar operator/(Scalar a, Scalar b) {
  if (a.im == 0 && b.im == 0) return {a.re / b.re};
  const auto quotient = std::complex(a.re, a.im) / std::complex(b.re, b.im);
  return {quotient.real(), quotient.imag()};
}

size_t ElementSize(hipDataType type) {
  switch (type) {
    case HIP_R_8I:
      return 1;
    case HIP_R_16F:
    case HIP_R_16BF:
      return 2;
    case HIP_R_32F:
    case HIP_R_32I:
      return 4;
    case HIP_R_64F:
    case HIP_C_32F:
      return 8;
    case HIP_C_64F:
      return 16;
    default:
      return 0;
  }
}

Scalar Load(hipDataType type, const void* data, int64_t index) {
  Announce(type, data, index, /*writes=*/false);
  switch (type) {
    case HIP_R_8I:
      return {static_cast<double>(At<int8_t>(data, index))};
    case HIP_R_32I:
      return {static_cast<double>(At<int32_t>(data, index))};
    case HIP_R_16F:
      return {HalfToFloat(At<uint16_t>(data, index))};
    case HIP_R_16BF:
      return {Bfloat16ToFloat(At<uint16_t>(data, index))};
    case HIP_R_32F:
      return {At<float>(data, index)};
    case HIP_R_64F:
      return {At<double>(data, index)};
    default:
      return {Load(RealType(type), data, 2 * index).re, Load(RealType(type), data, 2 * index + 1).re};
  }
}

void Store(hipDataType type, void* data, int64_t index, Scalar value) {
  Announce(type, data, index, /*writes=*/true);
  switch (type) {
    case HIP_R_8I:
      At<int8_t>(data, index) = static_cast<int8_t>(std::llrint(std::clamp(value.re, -128.0, 127.0)));
      break;
    case HIP_R_32I:
      At<int32_t>(data, index) = static_cast<int32_t>(std::llrint(value.re));
      break;
    case HIP_R_16F:
      At<uint16_t>(data, index) = ToHalf(value.re);
      break;
    case HIP_R_16BF:
      At<uint16_t>(data, index) = ToBfloat16(value.re);
      break;
    case HIP_R_32F:
      At<float>(data, index) = static_cast<float>(value.re);
      break;
    case HIP_R_64F:
      At<double>(data, index) = value.re;
      break;
    default:
      Store(RealType(type), data, 2 * index, {value.re});
      Store(RealType(type), data, 2 * index + 1, {value.im});
  }
}

Factor::Factor(const void* pointer, hipDataType type, bool on_device) : type_(type) {
  if (on_device) {
    on_device_ = pointer;
  } else {
    value_ = Load(type, pointer);
  }
}

}  // namespace rules_hip::cpu
