// The class behind float4 and its kin. It must come before HIP's header.
//
// In CUDA these are plain structs, so projects define their own operators and write `float4 sum = {0}`. HIP's
// class clashes with the first and rejects the second. Specialising HIP's template replaces
// that class, yet keeps its layout, its mangled name and, for the sake of ROCm's headers, its arithmetic.
#ifndef RULES_HIP_VECTOR_H_
#define RULES_HIP_VECTOR_H_

#include <rules_hip/attributes.h>
#include <rules_hip/sdk_features.h>

#include <cstddef>
#include <type_traits>

struct dim3;
template <typename T, unsigned int kSize>
struct HIP_vector_base;
template <typename T, unsigned int kSize>
struct HIP_vector_type;

namespace rules_hip {

// Clang cannot evaluate libstdc++'s is_convertible in the initialiser of a __constant__ variable.
template <typename From, typename To>
struct Makes : std::integral_constant<bool, __is_constructible(To, From)> {};

template <typename T, unsigned kSize>
class Vector : public HIP_vector_base<T, kSize> {
  using Base = HIP_vector_base<T, kSize>;
  using Self = HIP_vector_type<T, kSize>;
  static constexpr bool kIsUint3 = std::is_same<T, unsigned>::value && kSize == 3;

  // Passing a scalar as a Component takes the one conversion that C++ allows. So `{1}` makes a vector, and a
  // bare `1` does not.
  struct Component {
    template <typename U, If<Makes<U, T>::value> = 0>
    RULES_HIP_HOST_DEVICE constexpr Component(U scalar) : value(static_cast<T>(scalar)) {}
    T value;
  };

  // A vector, or a scalar for every component. Needing a conversion, it loses to any operator of the project.
  struct Operand {
    RULES_HIP_HOST_DEVICE Operand(const Self& vector) {
      for (unsigned i = 0; i < kSize; ++i) values[i] = vector[i];
    }
    template <typename U, If<Makes<U, T>::value> = 0>
    RULES_HIP_HOST_DEVICE Operand(U scalar) {
      for (unsigned i = 0; i < kSize; ++i) values[i] = static_cast<T>(scalar);
    }
    T values[kSize];
  };

  template <unsigned kRank>
  using Rank = const std::integral_constant<unsigned, kRank>*;
  RULES_HIP_HOST_DEVICE constexpr Vector(Rank<1>, T x) : Base(x) {}
  RULES_HIP_HOST_DEVICE constexpr Vector(Rank<2>, T x, T y = T()) : Base(x, y) {}
  RULES_HIP_HOST_DEVICE constexpr Vector(Rank<3>, T x, T y = T(), T z = T()) : Base(x, y, z) {}
  RULES_HIP_HOST_DEVICE constexpr Vector(Rank<4>, T x, T y = T(), T z = T(), T w = T()) : Base(x, y, z, w) {}

  RULES_HIP_HOST_DEVICE Self& self() { return static_cast<Self&>(*this); }

 public:
  Vector() = default;

#if RULES_HIP_SDK_HAS_SPLATTING_VECTOR_CONSTRUCTOR
  // ROCm 6 and its libraries rely on one scalar filling every component, where a struct would zero the rest.
  // So
  // `= {x}` is refused, unless x is zero and the two agree.
  template <typename U, If<Makes<U, T>::value> = 0>
  RULES_HIP_HOST_DEVICE explicit constexpr Vector(U all) : Base(static_cast<T>(all)) {}
#ifdef __clang__
  template <typename U, If<std::is_arithmetic<U>::value> = 0>
  RULES_HIP_HOST_DEVICE constexpr Vector(U zero) __attribute__((enable_if(zero == 0, ""))) : Base(T()) {}
#endif
#else
  RULES_HIP_HOST_DEVICE constexpr Vector(Component x) : Vector(Rank<kSize>(), x.value) {}
#endif

  // As in a struct, the components that are left out are zero.
  template <typename First, typename... Rest,
            If<Makes<First, T>::value && sizeof...(Rest) != 0 && sizeof...(Rest) < kSize> = 0>
  RULES_HIP_HOST_DEVICE constexpr Vector(First x, Rest... rest)
      : Vector(Rank<kSize>(), static_cast<T>(x), static_cast<T>(rest)...) {}

  // In CUDA, uint3 and dim3 convert to each other, and threadIdx is a uint3. In HIP it is an empty object
  // that converts to a dim3.
  template <typename Index, typename = decltype(&Index::operator dim3), If<kIsUint3&& sizeof(Index) == 1> = 0>
  RULES_HIP_DEVICE Vector(const Index& index) : Base(index.x, index.y, index.z) {}
  template <typename Dim, If<kIsUint3 && std::is_same<Dim, dim3>::value> = 0>
  RULES_HIP_HOST_DEVICE constexpr Vector(const Dim& dim) : Base(dim.x, dim.y, dim.z) {}
  template <typename Dim, If<kIsUint3 && std::is_same<Dim, dim3>::value> = 0>
  RULES_HIP_HOST_DEVICE constexpr operator Dim() const {
    return Dim(this->x, this->y, this->z);
  }

  RULES_HIP_HOST_DEVICE T& operator[](std::size_t i) { return reinterpret_cast<T*>(this)[i]; }
  RULES_HIP_HOST_DEVICE const T& operator[](std::size_t i) const {
    return reinterpret_cast<const T*>(this)[i];
  }

#define RULES_HIP_ASSIGNMENT(op)                                        \
  RULES_HIP_HOST_DEVICE Self& operator op(const Operand& right) {       \
    for (unsigned i = 0; i < kSize; ++i) (*this)[i] op right.values[i]; \
    return self();                                                      \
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

  RULES_HIP_HOST_DEVICE Self& operator++() { return *this += 1; }
  RULES_HIP_HOST_DEVICE Self& operator--() { return *this -= 1; }
  RULES_HIP_HOST_DEVICE Self operator++(int) {
    const Self old = self();
    ++*this;
    return old;
  }
  RULES_HIP_HOST_DEVICE Self operator--(int) {
    const Self old = self();
    --*this;
    return old;
  }
  RULES_HIP_HOST_DEVICE Self operator-() const { return Self(static_cast<const Self&>(*this)) *= -1; }
  RULES_HIP_HOST_DEVICE Self operator~() const { return Self(static_cast<const Self&>(*this)) ^= -1; }
};

}  // namespace rules_hip

// Other element types and longer vectors, such as rocWMMA's, keep HIP's class.
#define RULES_HIP_VECTORS_OF(T)                                               \
  template <unsigned kSize>                                                   \
  struct HIP_vector_type<typename std::enable_if<kSize <= 4, T>::type, kSize> \
      : rules_hip::Vector<T, kSize> {                                         \
    using rules_hip::Vector<T, kSize>::Vector;                                \
  };
RULES_HIP_VECTORS_OF(char)
RULES_HIP_VECTORS_OF(unsigned char)
RULES_HIP_VECTORS_OF(short)
RULES_HIP_VECTORS_OF(unsigned short)
RULES_HIP_VECTORS_OF(int)
RULES_HIP_VECTORS_OF(unsigned)
RULES_HIP_VECTORS_OF(long)
RULES_HIP_VECTORS_OF(unsigned long)
RULES_HIP_VECTORS_OF(long long)
RULES_HIP_VECTORS_OF(unsigned long long)
RULES_HIP_VECTORS_OF(float)
RULES_HIP_VECTORS_OF(double)
#undef RULES_HIP_VECTORS_OF

// HIP's other binary operators are templates outside its class, which suit these types and yield to a
// project's. These two it has inside.

template <typename T, unsigned kSize>
RULES_HIP_HOST_DEVICE HIP_vector_type<T, kSize> operator*(const HIP_vector_type<T, kSize>& a,
                                                          const HIP_vector_type<T, kSize>& b) {
  return HIP_vector_type<T, kSize>(a) *= b;
}

template <typename T, unsigned kSize>
RULES_HIP_HOST_DEVICE HIP_vector_type<T, kSize> operator/(const HIP_vector_type<T, kSize>& a,
                                                          const HIP_vector_type<T, kSize>& b) {
  return HIP_vector_type<T, kSize>(a) /= b;
}

#endif  // RULES_HIP_VECTOR_H_
