// HIP's component-wise operators for CUDA's vector types. CUDA has none, but ROCm's libraries and ported code
// use them. Each is a template whose operands all need a conversion, so it loses to any of a project's own.
#ifndef RULES_HIP_VECTOR_OPERATORS_H_
#define RULES_HIP_VECTOR_OPERATORS_H_

#include <rules_hip/attributes.h>

#include <stddef.h>

namespace rules_hip {
namespace vectors {

// A vector, or a scalar for every component. The last parameter only delays the instantiation.
template <typename Vector, typename T, int>
struct Operand {
  RULES_HIP_HOST_DEVICE Operand(const Vector& from) : vector(from) {}
  template <typename U, If<std::is_arithmetic<U>::value || std::is_enum<U>::value> = 0>
  RULES_HIP_HOST_DEVICE Operand(U scalar) {
    for (size_t i = 0; i < sizeof(Vector) / sizeof(T); ++i) vector[i] = static_cast<T>(scalar);
  }
  Vector vector;
};

// A vector to assign to.
template <typename Vector, typename T, int>
struct Target {
  RULES_HIP_HOST_DEVICE Target(Vector& to) : vector(to) {}

#define RULES_HIP_ASSIGNMENT(op)                                                          \
  RULES_HIP_HOST_DEVICE Vector& operator op(const Operand<Vector, T, 0>& right) {         \
    for (size_t i = 0; i < sizeof(Vector) / sizeof(T); ++i) vector[i] op right.vector[i]; \
    return vector;                                                                        \
  }
  RULES_HIP_ASSIGNMENT(+=)
  RULES_HIP_ASSIGNMENT(-=)
  RULES_HIP_ASSIGNMENT(*=)
  RULES_HIP_ASSIGNMENT(/=)
  RULES_HIP_ASSIGNMENT(%=)
  RULES_HIP_ASSIGNMENT(&=)
  RULES_HIP_ASSIGNMENT(|=)
  RULES_HIP_ASSIGNMENT(^=)
  RULES_HIP_ASSIGNMENT(<<=)
  RULES_HIP_ASSIGNMENT(>>=)
#undef RULES_HIP_ASSIGNMENT

  RULES_HIP_HOST_DEVICE Vector step_after(int by) {
    const Vector before = vector;
    operator+=(by);
    return before;
  }

  RULES_HIP_HOST_DEVICE bool equals(const Vector& other) const {
    bool same = true;
    for (size_t i = 0; i < sizeof(Vector) / sizeof(T); ++i) same = same && vector[i] == other[i];
    return same;
  }

  Vector& vector;
};

}  // namespace vectors
}  // namespace rules_hip

// The + keeps kZero from being deduced, which would rule out the conversion.
#define RULES_HIP_OPERAND_(V, T) rules_hip::vectors::Operand<V, T, +kZero>
#define RULES_HIP_TARGET_(V, T) rules_hip::vectors::Target<V, T, +kZero>
#define RULES_HIP_FRIEND_  \
  template <int kZero = 0> \
  friend __host__ __device__ inline

#define RULES_HIP_ARITHMETIC_(V, T, op, assign)                                                 \
  RULES_HIP_FRIEND_ V& operator assign(RULES_HIP_TARGET_(V, T) a, RULES_HIP_OPERAND_(V, T) b) { \
    return a.operator assign(b);                                                                \
  }                                                                                             \
  RULES_HIP_FRIEND_ V operator op(RULES_HIP_OPERAND_(V, T) a, RULES_HIP_OPERAND_(V, T) b) {     \
    return RULES_HIP_TARGET_(V, T)(a.vector).operator assign(b);                                \
  }

// Stands in the struct V, whose components are of type T.
#define RULES_HIP_VECTOR_OPERATORS(V, T)                                                      \
  RULES_HIP_ARITHMETIC_(V, T, +, +=)                                                          \
  RULES_HIP_ARITHMETIC_(V, T, -, -=)                                                          \
  RULES_HIP_ARITHMETIC_(V, T, *, *=)                                                          \
  RULES_HIP_ARITHMETIC_(V, T, /, /=)                                                          \
  RULES_HIP_ARITHMETIC_(V, T, %, %=)                                                          \
  RULES_HIP_ARITHMETIC_(V, T, &, &=)                                                          \
  RULES_HIP_ARITHMETIC_(V, T, |, |=)                                                          \
  RULES_HIP_ARITHMETIC_(V, T, ^, ^=)                                                          \
  RULES_HIP_ARITHMETIC_(V, T, <<, <<=)                                                        \
  RULES_HIP_ARITHMETIC_(V, T, >>, >>=)                                                        \
  RULES_HIP_FRIEND_ V operator-(RULES_HIP_OPERAND_(V, T) a) {                                 \
    return RULES_HIP_TARGET_(V, T)(a.vector).operator*=(-1);                                  \
  }                                                                                           \
  RULES_HIP_FRIEND_ V operator~(RULES_HIP_OPERAND_(V, T) a) {                                 \
    return RULES_HIP_TARGET_(V, T)(a.vector).operator^=(-1);                                  \
  }                                                                                           \
  RULES_HIP_FRIEND_ V& operator++(RULES_HIP_TARGET_(V, T) a) { return a.operator+=(1); }      \
  RULES_HIP_FRIEND_ V& operator--(RULES_HIP_TARGET_(V, T) a) { return a.operator-=(1); }      \
  RULES_HIP_FRIEND_ V operator++(RULES_HIP_TARGET_(V, T) a, int) { return a.step_after(1); }  \
  RULES_HIP_FRIEND_ V operator--(RULES_HIP_TARGET_(V, T) a, int) { return a.step_after(-1); } \
  RULES_HIP_FRIEND_ bool operator==(RULES_HIP_OPERAND_(V, T) a, RULES_HIP_OPERAND_(V, T) b) { \
    return RULES_HIP_TARGET_(V, T)(a.vector).equals(b.vector);                                \
  }                                                                                           \
  RULES_HIP_FRIEND_ bool operator!=(RULES_HIP_OPERAND_(V, T) a, RULES_HIP_OPERAND_(V, T) b) { \
    return !RULES_HIP_TARGET_(V, T)(a.vector).equals(b.vector);                               \
  }

#endif  // RULES_HIP_VECTOR_OPERATORS_H_
