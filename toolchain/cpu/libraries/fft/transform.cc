#include "toolchain/cpu/libraries/fft/transform.h"

// Each of these multiplies the time that a user's first build takes.
#define POCKETFFT_NO_MULTITHREADING
#define POCKETFFT_NO_VECTORS
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include "pocketfft_hdronly.h"
#pragma GCC diagnostic pop

#include <complex>
#include <numeric>

#include "toolchain/cpu/libraries/call/scalar.h"

namespace rules_hip::cpu::fft {
namespace {

// One side of the whole batch, packed. Real numbers leave their imaginary parts unused.
class Packed {
 public:
  Packed(const Layout& layout, int64_t batch) : shape(layout.shape), layout_(layout) {
    shape.insert(shape.begin(), batch);
    strides.resize(shape.size());
    size_t count = 1;
    for (size_t axis = shape.size(); axis-- > 0; count *= shape[axis])
      strides[axis] = count * sizeof items_[0];
    items_.resize(count);
  }

  std::complex<double>* complex() { return items_.data(); }
  double* real() { return reinterpret_cast<double*>(items_.data()); }

  // Calls visit(element, its index in the caller's memory).
  template <typename Visit>
  void ForEach(const Visit& visit) {
    const size_t width = shape.back();
    for (size_t row = 0; row * width < items_.size(); ++row) {
      int64_t start = 0;
      size_t rest = row;
      for (size_t axis = layout_.shape.size() - 1; axis-- > 0; rest /= layout_.shape[axis]) {
        start += rest % layout_.shape[axis] * layout_.strides[axis];
      }
      start += rest * layout_.distance;
      for (size_t i = 0; i < width; ++i) visit(items_[row * width + i], start + i * layout_.strides.back());
    }
  }

  pocketfft::shape_t shape;
  pocketfft::stride_t strides;

 private:
  const Layout& layout_;
  std::vector<std::complex<double>> items_;
};

}  // namespace

size_t Layout::Bytes(int64_t batch) const {
  size_t last = (batch - 1) * distance;
  for (size_t axis = 0; axis < shape.size(); ++axis) last += (shape[axis] - 1) * strides[axis];
  return (last + 1) * ElementSize(type);
}

void Transform(const Layout& in, const void* from, const Layout& out, void* to, int64_t batch, bool forward) {
  Packed x(in, batch), y(out, batch);
  x.ForEach([&](std::complex<double>& item, int64_t index) {
    const Scalar value = Load(in.type, from, index);
    item = {value.re, value.im};
  });
  pocketfft::shape_t axes(in.shape.size());
  std::iota(axes.begin(), axes.end(), 1);
  if (!IsComplex(in.type)) {
    pocketfft::r2c(x.shape, x.strides, y.strides, axes, pocketfft::FORWARD, x.real(), y.complex(), 1.0);
  } else if (!IsComplex(out.type)) {
    pocketfft::c2r(y.shape, x.strides, y.strides, axes, pocketfft::BACKWARD, x.complex(), y.real(), 1.0);
  } else {
    pocketfft::c2c(x.shape, x.strides, y.strides, axes, forward, x.complex(), y.complex(), 1.0);
  }
  y.ForEach([&](std::complex<double> item, int64_t index) {
    Store(out.type, to, index, {item.real(), item.imag()});
  });
}

}  // namespace rules_hip::cpu::fft
