// CUDA's vector types, float4 and its kin, as the plain structs that they are there. This must come before
// HIP's header, whose classes stay under other names for the sake of ROCm's own code.
#ifndef RULES_HIP_VECTOR_H_
#define RULES_HIP_VECTOR_H_

#include <hip/amd_detail/host_defines.h>
#ifdef __cplusplus
#include <rules_hip/vector_operators.h>

// HIP's header includes these, which must not see other names.
#include <array>
#include <iosfwd>
#endif

#include <rules_hip/generated/hip_vectors_begin.h>
#include <hip/amd_detail/amd_hip_vector_types.h>
#include <rules_hip/generated/hip_vectors_end.h>

#ifdef __cplusplus
#define RULES_HIP_VECTOR_MEMBERS(name, T)                                                                   \
  RULES_HIP_HOST_DEVICE T& operator[](size_t i) { return reinterpret_cast<T*>(this)[i]; }                   \
  RULES_HIP_HOST_DEVICE const T& operator[](size_t i) const { return reinterpret_cast<const T*>(this)[i]; } \
  RULES_HIP_HOST_DEVICE T* rules_hip_components() { return &x; }                                            \
  /* For those of HIP's functions that take its own class. */                                               \
  template <typename Hip, rules_hip::If<std::is_same<Hip, __hip_##name>::value> = 0>                        \
  RULES_HIP_HOST_DEVICE operator Hip() const {                                                              \
    return rules_hip::bit_cast<Hip>(*this);                                                                 \
  }                                                                                                         \
  RULES_HIP_VECTOR_OPERATORS(name, T)
#define RULES_HIP_VECTOR_MAKER __host__ __device__ constexpr inline
#define RULES_HIP_VECTOR_LITERAL(name) name
#else
#define RULES_HIP_VECTOR_MEMBERS(name, T)
#define RULES_HIP_VECTOR_MAKER static inline
#define RULES_HIP_VECTOR_LITERAL(name) (name)
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#define RULES_HIP_ALIGNED(bytes) __declspec(align(bytes))
#else
#define RULES_HIP_ALIGNED(bytes) __attribute__((aligned(bytes)))
#endif

#define RULES_HIP_VECTOR(name, T, alignment, parameters, ...) \
  typedef struct RULES_HIP_ALIGNED(alignment) name {          \
    T __VA_ARGS__;                                            \
    RULES_HIP_VECTOR_MEMBERS(name, T)                         \
  } name;                                                     \
  RULES_HIP_VECTOR_MAKER name make_##name parameters { return RULES_HIP_VECTOR_LITERAL(name){__VA_ARGS__}; }

// The numbers are the alignments of one, two and four components. Microsoft's compiler takes only literals.
#define RULES_HIP_VECTORS(name, T, one, two, four)            \
  RULES_HIP_VECTOR(name##1, T, one, (T x), x)                 \
  RULES_HIP_VECTOR(name##2, T, two, (T x, T y), x, y)         \
  RULES_HIP_VECTOR(name##3, T, one, (T x, T y, T z), x, y, z) \
  RULES_HIP_VECTOR(name##4, T, four, (T x, T y, T z, T w), x, y, z, w)

RULES_HIP_VECTORS(char, signed char, 1, 2, 4)
RULES_HIP_VECTORS(uchar, unsigned char, 1, 2, 4)
RULES_HIP_VECTORS(short, short, 2, 4, 8)
RULES_HIP_VECTORS(ushort, unsigned short, 2, 4, 8)
RULES_HIP_VECTORS(int, int, 4, 8, 16)
RULES_HIP_VECTORS(uint, unsigned, 4, 8, 16)
#ifdef _WIN32
RULES_HIP_VECTORS(long, long, 4, 8, 16)
RULES_HIP_VECTORS(ulong, unsigned long, 4, 8, 16)
#else
RULES_HIP_VECTORS(long, long, 8, 16, 16)
RULES_HIP_VECTORS(ulong, unsigned long, 8, 16, 16)
#endif
RULES_HIP_VECTORS(longlong, long long, 8, 16, 16)
RULES_HIP_VECTORS(ulonglong, unsigned long long, 8, 16, 16)
RULES_HIP_VECTORS(float, float, 4, 8, 16)
RULES_HIP_VECTORS(double, double, 8, 16, 16)

#undef RULES_HIP_VECTORS
#undef RULES_HIP_VECTOR
#undef RULES_HIP_ALIGNED
#undef RULES_HIP_VECTOR_LITERAL
#undef RULES_HIP_VECTOR_MAKER
#undef RULES_HIP_VECTOR_MEMBERS

#endif  // RULES_HIP_VECTOR_H_
