// Numbers of any type that the libraries handle.
//
// A routine is written once, on Scalar, and converts as it loads and stores. Only the inner loop of a matrix
// product is compiled for each type. That keeps BLAS to seconds of a user's first build, where Eigen
// would take minutes for as many types and OpenBLAS would have to be installed.
#ifndef RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_CALL_SCALAR_H_
#define RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_CALL_SCALAR_H_

#include <hip/library_types.h>

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace rules_hip::cpu {

// Unlike std::complex, it keeps real arithmetic real: an infinity does not leave a NaN in the imaginary part.
struct Scalar {
  double re = 0;
  double im = 0;

  bool IsZero() const { return re == 0 && im == 0; }
  // What BLAS uses for the size of a complex number.
  double Abs1() const { return std::fabs(re) + std::fabs(im); }
};

inline Scalar operator+(Scalar a, Scalar b) { return {a.re + b.re, a.im + b.im}; }
inline Scalar operator-(Scalar a, Scalar b) { return {a.re - b.re, a.im - b.im}; }

inline Scalar operator*(Scalar a, Scalar b) {
  if (a.im == 0 && b.im == 0) return {a.re * b.re};
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

Scalar operator/(Scalar a, Scalar b);

// 0 for a type that is not implemented.
size_t ElementSize(hipDataType type);

inline bool IsComplex(hipDataType type) { return type == HIP_C_32F || type == HIP_C_64F; }

// The type of a complex number's parts; any other type is its own.
inline hipDataType RealType(hipDataType type) {
  return type == HIP_C_32F ? HIP_R_32F : type == HIP_C_64F ? HIP_R_64F : type;
}

Scalar Load(hipDataType type, const void* data, int64_t index = 0);

// Rounds to nearest, ties to even.
void Store(hipDataType type, void* data, int64_t index, Scalar value);

// A factor such as alpha. One on the host is read at the call; one on the device, when the work runs.
class Factor {
 public:
  explicit Factor(double value) : value_{value} {}
  Factor(const void* pointer, hipDataType type, bool on_device);

  Scalar Get() const { return on_device_ != nullptr ? Load(type_, on_device_) : value_; }
  bool IsKnownZero() const { return on_device_ == nullptr && value_.IsZero(); }

 private:
  Scalar value_;
  const void* on_device_ = nullptr;
  hipDataType type_ = HIP_R_64F;
};

}  // namespace rules_hip::cpu

#endif  // RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_CALL_SCALAR_H_
