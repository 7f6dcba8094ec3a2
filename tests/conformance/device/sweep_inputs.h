// The inputs of a sweep: every pair of edge cases, then random values. A change here changes every digest.
#ifndef TESTS_CONFORMANCE_DEVICE_SWEEP_INPUTS_H_
#define TESTS_CONFORMANCE_DEVICE_SWEEP_INPUTS_H_

#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

namespace sweep {

using Bits = unsigned long long;

constexpr int kRows = 2048;

// Three operands of each type.
struct Inputs {
  unsigned u[3];
  Bits l[3];
  float f[3];
  double d[3];
  unsigned short half[3], bfloat16[3];
};

// SplitMix64's step.
inline Bits scramble(Bits x) {
  x += 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

// Operand number `operand` of a row. `random` makes the ones that are no edge case.
template <typename T, typename Random>
T pick(int row, int operand, const std::vector<T>& edges, Random random) {
  const int count = edges.size();
  const Bits noise = scramble(3 * row + operand);
  if (row >= count * count) return random(noise);
  return edges[operand == 0 ? row / count : operand == 1 ? row % count : noise % count];
}

template <typename T>
std::vector<T> with_negatives(std::vector<T> values, T (*negate)(T)) {
  for (int i = values.size(); i-- > 0;) values.push_back(negate(values[i]));
  return values;
}

template <typename Real>
Real pick_real(int row, int operand) {
  using Limits = std::numeric_limits<Real>;
  static const std::vector<Real> edges = with_negatives<Real>(
      {0, Limits::denorm_min(), Limits::min(), Limits::epsilon() / 2, 0.5, 1, 1 + Limits::epsilon(), 2.5, 3,
       464, 65520, 0x1p31, 0x1p63, Limits::max(), Limits::infinity(), Limits::quiet_NaN()},
      [](Real x) { return -x; });
  // Some rows span the whole range, and most stay where sums round and the narrow types do not overflow.
  const int span = row % 4 == 0 ? Limits::max_exponent + Limits::digits : row % 4 == 1 ? 28 : 8;
  return pick(row, operand, edges, [=](Bits noise) {
    const double fraction = static_cast<long long>(noise) / 2048 * 0x1p-52;
    return static_cast<Real>(std::ldexp(fraction, static_cast<int>(scramble(noise) % (2 * span)) - span));
  });
}

inline unsigned short pick_16_bits(int row, int operand, unsigned short one, unsigned short infinity,
                                   unsigned short step) {
  const auto at = [](int bits) { return static_cast<unsigned short>(bits); };
  const std::vector<unsigned short> edges =
      with_negatives<unsigned short>({0, 1, step, at(one - step), one, at(one + 1), at(one + step / 2),
                                      at(one + step + step / 4), at(infinity - 1), infinity, 0x7fff},
                                     [](unsigned short x) -> unsigned short { return x ^ 0x8000; });
  return pick(row, operand, edges, [=](Bits noise) {
    return row % 2 ? at(noise) : at((noise & 0x8000) | (one - 4 * step + (noise >> 16) % (10 * step)));
  });
}

inline std::vector<Inputs> make_inputs() {
  const std::vector<unsigned> words = {0,          1,          31,         32,         33,         0x801,
                                       0xffff,     0x1000001,  0x7f7f7f7f, 0x7fff8000, 0x7fffffff, 0x80000000,
                                       0x80017fff, 0x80808080, 0xff00807f, 0xffffffff};
  const std::vector<Bits> longs = {0,
                                   1,
                                   65519,
                                   0x0100000000000001,
                                   0x0101000000000001,
                                   0x7fffffffffffffff,
                                   0x8000000000000000,
                                   0xfeffffffffffffff,
                                   0xffffffffffffffff};
  std::vector<Inputs> rows(kRows);
  for (int row = 0; row < kRows; ++row) {
    Inputs& in = rows[row];
    for (int i = 0; i < 3; ++i) {
      in.u[i] = pick(row, i, words,
                     [=](Bits noise) { return static_cast<int>(noise) >> (row % 2 ? 0 : row / 2 % 32); });
      in.l[i] = pick(row, i, longs, [=](Bits noise) { return static_cast<long long>(noise) >> row % 64; });
      in.f[i] = pick_real<float>(row, i);
      in.d[i] = pick_real<double>(row, i);
      in.half[i] = pick_16_bits(row, i, 0x3c00, 0x7c00, 0x400);
      in.bfloat16[i] = pick_16_bits(row, i, 0x3f80, 0x7f80, 0x80);
    }
    // A multiply-add that all but cancels shows whether the product was rounded.
    if (row % 7 == 0) in.f[2] = -in.f[0] * in.f[1], in.d[2] = -in.d[0] * in.d[1];
  }
  return rows;
}

}  // namespace sweep

#endif  // TESTS_CONFORMANCE_DEVICE_SWEEP_INPUTS_H_
