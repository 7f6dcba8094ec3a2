// A batch of Fourier transforms in the caller's memory. pocketfft computes them, always in double precision.
#ifndef RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_FFT_TRANSFORM_H_
#define RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_FFT_TRANSFORM_H_

#include <hip/library_types.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace rules_hip::cpu::fft {

// The input or the output. Strides count its own elements.
struct Layout {
  // From the first element to the end of the last.
  size_t Bytes(int64_t batch) const;

  hipDataType type;
  std::vector<size_t> shape;
  std::vector<int64_t> strides;
  int64_t distance;
};

// The two may overlap. Nothing is normalised.
void Transform(const Layout& in, const void* from, const Layout& out, void* to, int64_t batch, bool forward);

}  // namespace rules_hip::cpu::fft

#endif  // RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_FFT_TRANSFORM_H_
