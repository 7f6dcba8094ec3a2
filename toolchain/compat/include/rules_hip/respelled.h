// What the driver's respellings write into a source. Each of toolchain/driver/dialect's files says when.
#ifndef RULES_HIP_RESPELLED_H_
#define RULES_HIP_RESPELLED_H_

#include <rules_hip/attributes.h>

#include <initializer_list>
#include <new>

struct __half;
struct __hip_bfloat16;

namespace rules_hip {

// The class of an object, or of what a pointer or a reference refers to.
template <typename T>
using ClassOf = typename std::remove_pointer<typename std::remove_reference<T>::type>::type;

// Makes a float of a half or a bfloat16, which loses nothing. A template may also give it other types.
template <typename T, typename Plain = typename std::decay<T>::type>
RULES_HIP_HOST_DEVICE typename std::conditional<
    std::is_same<Plain, __half>::value || std::is_same<Plain, __hip_bfloat16>::value, float, T&&>::type
widened(T&& value) {
  return static_cast<T&&>(value);
}

// Room for a __shared__ object, whose constructor and destructor never run.
template <typename Pointer>
union Unconstructed {
  __device__ Unconstructed() {}
  __device__ ~Unconstructed() {}
  typename std::remove_pointer<Pointer>::type object;
};

// The variable that all `extern __shared__` declarations of a name mean.
#if __cplusplus >= 201402L
template <unsigned long long kName, typename Pointer>
static __shared__ Unconstructed<Pointer> extern_rules_hip_room;
#endif

// Gives an array of variable length its first elements, and the rest their default value.
template <typename T>
void initialize(T* array, size_t bytes, Exactly<std::initializer_list<T>> first) {
  for (size_t i = 0; i < bytes / sizeof(T); ++i) array[i] = i < first.size() ? first.begin()[i] : T();
}

// `x << Saturating() << n` shifts every bit out where n is too large. In `x <<= Saturating() = n` it is the
// count.
struct Saturating {
  template <typename T>
  struct Left {
    RULES_HIP_HOST_DEVICE constexpr T operator<<(unsigned long long n) const {
      return n < 8 * sizeof(T) ? value << n : 0;
    }
    RULES_HIP_HOST_DEVICE constexpr T operator>>(unsigned long long n) const {
      return n < 8 * sizeof(T) ? value >> n : value >> (8 * sizeof(T) - 1) >> 1;
    }
    T value;
  };
  struct Count {
    template <typename T>
    friend RULES_HIP_HOST_DEVICE T& operator<<=(T& x, Count count) {
      return x = Left<decltype(+x)>{x} << count.n;
    }
    template <typename T>
    friend RULES_HIP_HOST_DEVICE T& operator>>=(T& x, Count count) {
      return x = Left<decltype(+x)>{x} >> count.n;
    }
    unsigned long long n;
  };

  template <typename T>
  friend RULES_HIP_HOST_DEVICE constexpr auto operator<<(T x, Saturating) -> Left<decltype(+x)> {
    return {x};
  }
  RULES_HIP_HOST_DEVICE constexpr Count operator=(unsigned long long n) const { return {n}; }
};

// `p + InBytes() + n` moves a pointer to void. In `p += InBytes() = n` it is the distance.
struct InBytes {
  template <typename Void>
  struct Left {
    RULES_HIP_HOST_DEVICE Void* operator+(long long n) const { return (char*)pointer + n; }
    RULES_HIP_HOST_DEVICE Void* operator-(long long n) const { return (char*)pointer - n; }
    Void* pointer;
  };
  struct Distance {
    template <typename Void>
    friend RULES_HIP_HOST_DEVICE Void*& operator+=(Void*& pointer, Distance distance) {
      return pointer = Left<Void>{pointer} + distance.n;
    }
    long long n;
  };

  template <typename Void>
  friend RULES_HIP_HOST_DEVICE Left<Void> operator+(Void* pointer, InBytes) {
    return {pointer};
  }
  RULES_HIP_HOST_DEVICE Distance operator=(long long n) const { return {n}; }
};

// A parameter type that tells the place of one lambda from that of any other.
template <unsigned long long... kPlace>
struct Place {};

constexpr unsigned long long hash_of(const char* text) { return *text ? *text + 131 * hash_of(text + 1) : 0; }

// `Extended<kOnHostToo>() * [] __device__ {}` marks a lambda, as nvcc does by wrapping it.
template <bool kOnHostToo>
struct Extended {
  template <typename Lambda>
  struct Closure : Lambda {
    RULES_HIP_HOST_DEVICE Closure(Lambda&& lambda) : Lambda(static_cast<Lambda&&>(lambda)) {}
    using RulesHipExtended = Extended;
  };
  template <typename Lambda>
  RULES_HIP_HOST_DEVICE Closure<Lambda> operator*(Lambda lambda) const {
    return static_cast<Lambda&&>(lambda);
  }
};

template <bool kOnHostToo, typename T, typename = Extended<kOnHostToo>>
struct IsExtended : std::false_type {};
template <bool kOnHostToo, typename T>
struct IsExtended<kOnHostToo, T, typename T::RulesHipExtended> : std::true_type {};

// A copy of a const variable of the device, which clang folds to a constant in the host pass.
template <typename T, typename Element = typename std::remove_all_extents<T>::type,
          bool = std::is_const<Element>::value && !std::is_volatile<Element>::value &&
                 __is_trivially_copyable(Element) &&
                 (!std::is_array<T>::value || __is_constructible(Element))>
struct HostValues {
  constexpr HostValues(const T&) {}
  mutable char none = 0;  // The driver takes only a constant for a copy.
};
template <typename T, typename Element>
struct HostValues<T, Element, true> {
  constexpr HostValues(T& from) : values(from) {}
  T values;
};
#if __cplusplus >= 201402L
template <typename Row, size_t kRows, typename Element>
struct HostValues<Row[kRows], Element, true> {
  constexpr HostValues(Row (&from)[kRows]) : values() { __builtin_memcpy(values, from, sizeof values); }
  typename std::remove_const<Row>::type values[kRows];
};
#endif

}  // namespace rules_hip

#endif  // RULES_HIP_RESPELLED_H_
