// Brackets, with constructors_end.h, those of HIP's headers that call the constructors of its vector classes.
#ifdef RULES_HIP_VECTOR_H_
#include <cuda_bf16.h>

#ifndef RULES_HIP_CONSTRUCTORS_BEGIN_H_
#define RULES_HIP_CONSTRUCTORS_BEGIN_H_
namespace rules_hip {

template <typename Vector>
struct Constructed : Vector {
  RULES_HIP_HOST_DEVICE Constructed(const Vector& vector) : Vector(vector) {}
  template <typename... Components, If<(sizeof...(Components) > 1)> = 0>
  RULES_HIP_HOST_DEVICE Constructed(Components... components)
      : Vector{static_cast<decltype(Vector::x)>(components)...} {}
};

}  // namespace rules_hip
#endif

#define float2(...) rules_hip::Constructed<float2>(__VA_ARGS__)
#define float4(...) rules_hip::Constructed<float4>(__VA_ARGS__)
#define double2(...) rules_hip::Constructed<double2>(__VA_ARGS__)
#define double4(...) rules_hip::Constructed<double4>(__VA_ARGS__)
#endif
