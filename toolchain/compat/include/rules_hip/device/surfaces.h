// The forms of the surface functions that HIP lacks: with a boundary mode, and returning the value read.
#ifndef RULES_HIP_DEVICE_SURFACES_H_
#define RULES_HIP_DEVICE_SURFACES_H_

#include <rules_hip/attributes.h>
#include <rules_hip/device/hip_runtime.h>

// Outside a surface, an AMD GPU reads zero and drops a write. That is the mode Zero, and a program that asks
// for Trap does not go there. Clamp is refused: when compiling if the mode is a constant, and else by a trap.
#define RULES_HIP_NO_CLAMP                                                                          \
  __attribute__((diagnose_if(mode == cudaBoundaryModeClamp,                                         \
                             "cudaBoundaryModeClamp is not ported. Clamp the coordinates, and use " \
                             "cudaBoundaryModeZero.",                                               \
                             "error")))

// HIP's layered forms pass the layer as a level of a mipmap, so these take their place.
#define surf1DLayeredread __rules_hip_surf1DLayeredread
#define surf1DLayeredwrite __rules_hip_surf1DLayeredwrite
#define surf2DLayeredread __rules_hip_surf2DLayeredread
#define surf2DLayeredwrite __rules_hip_surf2DLayeredwrite

// `x` counts bytes, and the last arguments are the other coordinates and the layer.
#define RULES_HIP_LAYERED(shape, parameters, lanes, ...)                                               \
  template <typename T>                                                                                \
  RULES_HIP_DEVICE __hip_img_chk__ void surf##shape##Layeredread(T* value, hipSurfaceObject_t surface, \
                                                                 RULES_HIP_UNWRAP parameters) {        \
    using Image = unsigned __attribute__((address_space(4)))*;                                         \
    using Index = int __attribute__((ext_vector_type(lanes)));                                         \
    const Index index = {x / static_cast<int>(sizeof(T)), __VA_ARGS__};                                \
    *value = __hipMapFrom<T>(__ockl_image_load_##shape##a((Image)surface, index));                     \
  }                                                                                                    \
  template <typename T>                                                                                \
  RULES_HIP_DEVICE __hip_img_chk__ void surf##shape##Layeredwrite(T value, hipSurfaceObject_t surface, \
                                                                  RULES_HIP_UNWRAP parameters) {       \
    using Words = float __attribute__((ext_vector_type(4)));                                           \
    using Image = unsigned __attribute__((address_space(4)))*;                                         \
    using Index = int __attribute__((ext_vector_type(lanes)));                                         \
    const Index index = {x / static_cast<int>(sizeof(T)), __VA_ARGS__};                                \
    __ockl_image_store_##shape##a((Image)surface, index, __hipMapTo<Words>(value));                    \
  }

#define RULES_HIP_UNWRAP(...) __VA_ARGS__
#define RULES_HIP_SURFACE(name, parameters, coordinates)                                                 \
  template <typename T>                                                                                  \
  RULES_HIP_DEVICE __hip_img_chk__ void name##read(                                                      \
      T* value, hipSurfaceObject_t surface, RULES_HIP_UNWRAP parameters, cudaSurfaceBoundaryMode mode)   \
      RULES_HIP_NO_CLAMP {                                                                               \
    if (mode == cudaBoundaryModeClamp) __builtin_trap();                                                 \
    name##read(value, surface, RULES_HIP_UNWRAP coordinates);                                            \
  }                                                                                                      \
  template <typename T>                                                                                  \
  RULES_HIP_DEVICE __hip_img_chk__ T name##read(hipSurfaceObject_t surface, RULES_HIP_UNWRAP parameters, \
                                                cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap)     \
      RULES_HIP_NO_CLAMP {                                                                               \
    T value;                                                                                             \
    name##read(&value, surface, RULES_HIP_UNWRAP coordinates, mode);                                     \
    return value;                                                                                        \
  }                                                                                                      \
  template <typename T>                                                                                  \
  RULES_HIP_DEVICE __hip_img_chk__ void name##write(                                                     \
      T value, hipSurfaceObject_t surface, RULES_HIP_UNWRAP parameters, cudaSurfaceBoundaryMode mode)    \
      RULES_HIP_NO_CLAMP {                                                                               \
    if (mode == cudaBoundaryModeClamp) __builtin_trap();                                                 \
    name##write(value, surface, RULES_HIP_UNWRAP coordinates);                                           \
  }

RULES_HIP_LAYERED(1D, (int x, int layer), 2, layer)
RULES_HIP_LAYERED(2D, (int x, int y, int layer), 4, y, layer, 0)

RULES_HIP_SURFACE(surf1D, (int x), (x))
RULES_HIP_SURFACE(surf2D, (int x, int y), (x, y))
RULES_HIP_SURFACE(surf3D, (int x, int y, int z), (x, y, z))
RULES_HIP_SURFACE(surf1DLayered, (int x, int layer), (x, layer))
RULES_HIP_SURFACE(surf2DLayered, (int x, int y, int layer), (x, y, layer))
RULES_HIP_SURFACE(surfCubemap, (int x, int y, int face), (x, y, face))

#undef RULES_HIP_LAYERED
#undef RULES_HIP_SURFACE
#undef RULES_HIP_UNWRAP
#undef RULES_HIP_NO_CLAMP

#endif  // RULES_HIP_DEVICE_SURFACES_H_
