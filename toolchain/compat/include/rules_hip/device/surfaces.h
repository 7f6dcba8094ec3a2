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

RULES_HIP_SURFACE(surf1D, (int x), (x))
RULES_HIP_SURFACE(surf2D, (int x, int y), (x, y))
RULES_HIP_SURFACE(surf3D, (int x, int y, int z), (x, y, z))
RULES_HIP_SURFACE(surf1DLayered, (int x, int layer), (x, layer))
RULES_HIP_SURFACE(surf2DLayered, (int x, int y, int layer), (x, y, layer))
RULES_HIP_SURFACE(surfCubemap, (int x, int y, int face), (x, y, face))

#undef RULES_HIP_SURFACE
#undef RULES_HIP_UNWRAP
#undef RULES_HIP_NO_CLAMP

#endif  // RULES_HIP_DEVICE_SURFACES_H_
