// The inputs of the sweep: edge cases, every pair of them, and random numbers that are rich in ties.
#ifndef TESTS_PTX_SWEEP_INPUTS_H_
#define TESTS_PTX_SWEEP_INPUTS_H_

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

namespace sweep {

using Bits = unsigned long long;

constexpr int kRows = 4096, kOperands = 4;

// In the order of `classes` in generate/text.go.
enum Class {
  kI16,
  kI32,
  kI64,
  kCount,
  kF16,
  kBf16,
  kF32,
  kF64,
  kAngle,
  kWholeF16,
  kWholeBf16,
  kWholeF32,
  kClasses
};

// Each word is filled with values of its class.
struct Row {
  Bits words[kClasses][kOperands];
};

struct Format {
  int exponent_bits, fraction_bits;

  int width() const { return 1 + exponent_bits + fraction_bits; }
  int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  Bits sign() const { return Bits{1} << (width() - 1); }
  Bits ones() const { return (Bits{1} << fraction_bits) - 1; }
  // A power beyond the range gives a subnormal number, or one of the greatest.
  Bits make(int power, Bits fraction) const {
    return Bits(std::clamp(power + bias(), 0, 2 * bias())) << fraction_bits | (fraction & ones());
  }
};

constexpr Format kHalf = {5, 10}, kBrain = {8, 7}, kSingle = {8, 23}, kDouble = {11, 52};

// It draws from mt19937_64 alone, whose numbers are the same everywhere, and once in each expression.
class Generator {
 public:
  std::vector<Row> rows() {
    std::vector<Row> rows(kRows);
    const auto fill = [&](Class kind, int width, const std::vector<Bits>& edges, auto random) {
      const int n = edges.size();
      for (int row = 0; row < kRows; ++row) {
        // The first rows have each edge once, since only they are recorded for approximations.
        const int pair = n == 0 ? -1 : row - kFirstPair;
        const int planned[] = {pair < 0 ? row : pair / n, pair < 0 ? n : pair % n};
        for (int k = 0; k < kOperands; ++k) {
          for (int shift = 0; shift < 64; shift += width) {
            const bool is_planned = k < 2 && shift == 0 && planned[0] < n && planned[k] < n;
            const Bits value = is_planned               ? edges[planned[k]]
                               : n > 0 && below(6) == 0 ? edges[below(n)]
                                                        : random();
            rows[row].words[kind][k] |= (value & ~Bits{0} >> (64 - width)) << shift;
          }
        }
      }
    };
    const auto integers = [&](Class kind, int width) {
      fill(kind, width, integer_edges(width), [&] { return integer(width); });
    };
    const auto floats = [&](Class kind, Format f) {
      fill(kind, f.width(), float_edges(f), [&] { return real(f); });
    };
    const auto wholes = [&](Class kind, Format f) { fill(kind, f.width(), {}, [&] { return whole(f); }); };
    integers(kI16, 16), integers(kI32, 32), integers(kI64, 64);
    fill(kCount, 32, {0, 1, 15, 16, 17, 31, 32, 33, 63, 64, 65, 255, 256, 257, 264, 0x80000000, 0xffffffff},
         [&] { return below(40); });
    floats(kF16, kHalf), floats(kBf16, kBrain), floats(kF32, kSingle), floats(kF64, kDouble);
    fill(kAngle, 32, {0, 0x80000000, 1, 0x40490fdb, 0x3fc90fdb, 0x7f800000, 0x7fc00000},
         [&] { return with_sign(kSingle, scaled(kSingle, -6, 1)); });
    wholes(kWholeF16, kHalf), wholes(kWholeBf16, kBrain), wholes(kWholeF32, kSingle);
    return rows;
  }

 private:
  static constexpr int kFirstPair = 128;

  static std::vector<Bits> integer_edges(int width) {
    std::vector<Bits> edges = {0, 1, 2, 3, 0x5555555555555555, 0x807f807f807f807f};
    for (int power : {7, 8, 15, 16, 23, 24, 31, 32, 63}) {
      if (power < width) edges.insert(edges.end(), {Bits{1} << power, (Bits{1} << power) + 1});
    }
    for (size_t i = 0, n = edges.size(); i < n; ++i) edges.push_back(~edges[i]);
    return edges;
  }

  static std::vector<Bits> float_edges(Format f) {
    const Bits unit = f.ones() + 1, infinity = f.make(f.bias(), f.ones()) + 1;
    std::vector<Bits> edges = {
        0, 1, f.ones(), unit, unit + 1, infinity - 1, infinity, infinity + 1, infinity + unit / 2};
    edges.insert(edges.end(), {f.make(-1, f.ones()), f.make(0, 1), f.make(0, unit / 2), f.make(1, unit / 4)});
    // The reciprocal of one, and the other as a float, lie just below the least normal number.
    edges.push_back(f.make(f.bias() - 1, 1));
    edges.push_back(f.make(-127, f.ones() << std::max(f.fraction_bits - 23, 1)));
    for (int power : {-1, 0, 1, 7, 8, 15, 16, 31, 32, 63, 64}) edges.push_back(f.make(power, 0));
    for (size_t i = 0, n = edges.size(); i < n; ++i) edges.push_back(edges[i] | f.sign());
    return edges;
  }

  Bits below(Bits limit) { return random_() % limit; }

  // Ends in a run of zeros, or is one away from that.
  Bits nearly_round(int width) {
    const Bits bits = random_(), round = bits << below(width);
    return below(2) ? round : round + below(3) - 1;
  }

  Bits integer(int width) {
    if (below(3) == 0) return random_();
    const Bits value = nearly_round(width) & ~Bits{0} >> (64 - width), shorter = value >> below(width);
    return below(2) ? shorter : ~shorter;
  }

  Bits scaled(Format f, int lowest, int highest) {
    const int power = lowest + below(highest - lowest + 1);
    return f.make(power, below(2) ? random_() : nearly_round(f.fraction_bits + 1));
  }

  Bits with_sign(Format f, Bits magnitude) { return below(2) ? magnitude : magnitude | f.sign(); }

  // The ranges are where sums cancel, and where narrower types end.
  Bits real(Format f) {
    const int ranges[][2] = {{-2, 2},      {-8, 8},  {-26, 17}, {-f.bias(), f.bias()},
                             {-152, -120}, {20, 66}, {125, 129}};
    const auto& range = ranges[below(f.width() == 16 ? 4 : 7)];
    return with_sign(f, scaled(f, range[0], range[1]));
  }

  // Sums of products of these are exact in any order, even in a half.
  Bits whole(Format f) {
    const Bits unit = f.ones() + 1,
               values[] = {0, f.make(0, 0), f.make(1, 0), f.make(1, unit / 2), f.make(2, unit / 4)};
    return with_sign(f, values[below(5)]);
  }

  std::mt19937_64 random_;
};

}  // namespace sweep

#endif  // TESTS_PTX_SWEEP_INPUTS_H_
