// The class behind float4 and its kin. It must come before HIP's header.
//
// In CUDA these are plain structs, so projects define their own operators and write `float4 sum = {0}`. HIP's
// class clashes with the first and rejects the second. Specialising HIP's template for each rank replaces
// that class, yet keeps its layout, its mangled name and, for the sake of ROCm's headers, its arithmetic.
#ifndef RULES_HIP_VECTOR_H_
#define RULES_HIP_VECTOR_H_

#include <rules_hip/attributes.h>
#include <rules_hip/sdk_features.h>

#include <cstddef>
#include <type_traits>

struct dim3;
template <typename T, unsigned int N>
struct HIP_vector_base;
template <typename T, unsigned int N>
struct HIP_vector_type;

namespace rules_hip {

// Clang cannot evaluate libstdc++'s is_convertible in the initialiser of a __constant__ variable.
template <typename From, typename To>
struct Makes : std::integral_constant<bool, __is_constructible(To, From)> {};

template <typename T, unsigned N>
class Vector : public HIP_vector_base<T, N> {
  using Base = HIP_vector_base<T, N>;
  using Self = HIP_vector_type<T, N>;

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
      for (unsigned i = 0; i < N; ++i) values[i] = vector[i];
    }
    template <typename U, If<Makes<U, T>::value> = 0>
    RULES_HIP_HOST_DEVICE Operand(U scalar) {
      for (unsigned i = 0; i < N; ++i) values[i] = static_cast<T>(scalar);
    }
    T values[N];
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

  // As in a struct, the components that are left out are zero.
  RULES_HIP_HOST_DEVICE constexpr Vector(Component x) : Vector(Rank<N>(), x.value) {}
  template <typename X, typename... Rest,
            If<Makes<X, T>::value && sizeof...(Rest) != 0 && sizeof...(Rest) < N> = 0>
  RULES_HIP_HOST_DEVICE constexpr Vector(X x, Rest... rest)
      : Vector(Rank<N>(), static_cast<T>(x), static_cast<T>(rest)...) {}

  RULES_HIP_HOST_DEVICE T& operator[](std::size_t i) { return reinterpret_cast<T*>(this)[i]; }
  RULES_HIP_HOST_DEVICE const T& operator[](std::size_t i) const {
    return reinterpret_cast<const T*>(this)[i];
  }

#define RULES_HIP_ASSIGNMENT(op)                                    \
  RULES_HIP_HOST_DEVICE Self& operator op(const Operand& right) {   \
    for (unsigned i = 0; i < N; ++i) (*this)[i] op right.values[i]; \
    return self();                                                  \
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

#if RULES_HIP_SDK_HAS_SPLATTING_VECTOR_CONSTRUCTOR
  // ROCm 6 mixes a scalar with a vector by way of a constructor that fills every component, which the one
  // above does not. These operators are more specialised than ROCm's, and so take their place.
  template <typename U>
  RULES_HIP_HOST_DEVICE static Self splat(U scalar) {
    const T value = static_cast<T>(scalar);
    Self vector;
    for (unsigned i = 0; i < N; ++i) vector[i] = value;
    return vector;
  }
#define RULES_HIP_MIXED(Result, op)                                     \
  template <typename U, If<Makes<U, T>::value> = 0>                     \
  friend RULES_HIP_HOST_DEVICE Result operator op(const Self& a, U b) { \
    return a op splat(b);                                               \
  }                                                                     \
  template <typename U, If<Makes<U, T>::value> = 0>                     \
  friend RULES_HIP_HOST_DEVICE Result operator op(U a, const Self& b) { \
    return splat(a) op b;                                               \
  }
  RULES_HIP_MIXED(Self, +)
  RULES_HIP_MIXED(Self, -)
  RULES_HIP_MIXED(Self, *)
  RULES_HIP_MIXED(Self, /)
  RULES_HIP_MIXED(Self, %)
  RULES_HIP_MIXED(Self, &)
  RULES_HIP_MIXED(Self, |)
  RULES_HIP_MIXED(Self, ^)
  RULES_HIP_MIXED(Self, <<)
  RULES_HIP_MIXED(Self, >>)
  RULES_HIP_MIXED(bool, ==)
#undef RULES_HIP_MIXED
#endif
};

}  // namespace rules_hip

template <typename T>
struct HIP_vector_type<T, 1> : rules_hip::Vector<T, 1> {
  using rules_hip::Vector<T, 1>::Vector;
};

template <typename T>
struct HIP_vector_type<T, 2> : rules_hip::Vector<T, 2> {
  using rules_hip::Vector<T, 2>::Vector;
};

template <typename T>
struct HIP_vector_type<T, 3> : rules_hip::Vector<T, 3> {
  using rules_hip::Vector<T, 3>::Vector;
  HIP_vector_type() = default;

  // In CUDA, uint3 and dim3 convert to each other, and threadIdx is a uint3. In HIP it is an empty
  // object that converts to a dim3.
  template <typename Dim>
  using IfDim3 = rules_hip::If<std::is_same<T, unsigned>::value && std::is_same<Dim, dim3>::value>;
  template <typename Index, rules_hip::If<std::is_same<T, unsigned>::value && sizeof(Index) == 1> = 0,
            typename = decltype(&Index::operator dim3)>
  RULES_HIP_DEVICE HIP_vector_type(const Index& index) : rules_hip::Vector<T, 3>(index.x, index.y, index.z) {}
  template <typename Dim, IfDim3<Dim> = 0>
  RULES_HIP_HOST_DEVICE constexpr HIP_vector_type(const Dim& dim)
      : rules_hip::Vector<T, 3>(dim.x, dim.y, dim.z) {}
  template <typename Dim, IfDim3<Dim> = 0>
  RULES_HIP_HOST_DEVICE constexpr operator Dim() const {
    return Dim(this->x, this->y, this->z);
  }
};

template <typename T>
struct HIP_vector_type<T, 4> : rules_hip::Vector<T, 4> {
  using rules_hip::Vector<T, 4>::Vector;
};

// HIP's other binary operators are templates outside its class, which suit these types and yield to a
// project's. These two it has inside.

template <typename T, unsigned N>
RULES_HIP_HOST_DEVICE HIP_vector_type<T, N> operator*(const HIP_vector_type<T, N>& a,
                                                      const HIP_vector_type<T, N>& b) {
  return HIP_vector_type<T, N>(a) *= b;
}

template <typename T, unsigned N>
RULES_HIP_HOST_DEVICE HIP_vector_type<T, N> operator/(const HIP_vector_type<T, N>& a,
                                                      const HIP_vector_type<T, N>& b) {
  return HIP_vector_type<T, N>(a) /= b;
}

#endif  // RULES_HIP_VECTOR_H_
