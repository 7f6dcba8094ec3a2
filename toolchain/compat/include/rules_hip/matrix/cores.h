// Which matrix cores a pass may use. toolchain/driver/ptx/isa/cores.go makes the same choice for inline PTX.
#ifndef RULES_HIP_MATRIX_CORES_H_
#define RULES_HIP_MATRIX_CORES_H_

#if defined(RULES_HIP_NO_MATRIX_CORES)
#elif defined(__gfx908__)
#define RULES_HIP_CDNA 1
#elif defined(__gfx90a__)
#define RULES_HIP_CDNA 2
#elif defined(__gfx940__) || defined(__gfx941__) || defined(__gfx942__) || defined(__gfx950__) || \
    defined(__gfx9_4_generic__)
#define RULES_HIP_CDNA 3
#elif defined(__gfx1100__) || defined(__gfx1101__) || defined(__gfx1102__) || defined(__gfx1103__) || \
    defined(__gfx1150__) || defined(__gfx1151__) || defined(__gfx1152__) || defined(__gfx1153__) ||   \
    defined(__gfx1154__) || defined(__gfx11_generic__)
#define RULES_HIP_RDNA 3
#elif defined(__gfx1200__) || defined(__gfx1201__) || defined(__gfx12_generic__)
#define RULES_HIP_RDNA 4
#endif

#ifndef RULES_HIP_CDNA
#define RULES_HIP_CDNA 0
#endif
#ifndef RULES_HIP_RDNA
#define RULES_HIP_RDNA 0
#endif

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <rules_hip/warp/lanes.h>

// A product pairs each line of a wide factor with each line of a narrow one. A line is a row of A or a column
// of B, and the narrow factor is the one with fewer. Of square ones, each layout takes which suits it.
namespace rules_hip {
namespace matrix {

// For a factor, a line and a place along it. For a sum, its wide line and its narrow line.
struct Place {
  unsigned line, along;
};

template <typename T, int kCount>
using Vector = T __attribute__((ext_vector_type(kCount)));

// The registers that hold the elements from `first` on.
template <typename Registers, typename T>
RULES_HIP_DEVICE Registers registers(const T* first) {
  Registers all;
  __builtin_memcpy(static_cast<void*>(&all), first, sizeof all);
  return all;
}

}  // namespace matrix
}  // namespace rules_hip

#endif  // RULES_HIP_MATRIX_CORES_H_
