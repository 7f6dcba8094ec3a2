#include "toolchain/cpu/libraries/rand/distribution.h"

#include <rocrand/rocrand_discrete.h>
#include <rocrand/rocrand_normal.h>
#include <rocrand/rocrand_poisson.h>
#include <rocrand/rocrand_uniform.h>

#include <cmath>
#include <cstring>
#include <deque>
#include <memory>
#include <numeric>
#include <type_traits>

namespace rules_hip::cpu::rng {
namespace {

namespace roc = rocrand_device::detail;

using Mrg = rocrand_state_mrg32k3a;
using Words = const uint64_t*;

// `function` gives one number from the words.
template <typename T, typename Function>
Distribution Single(unsigned inputs, Function function) {
  return {sizeof(T), inputs, 1, [=](Words words, void* out) { *static_cast<T*>(out) = function(words); }};
}

// `function` takes one word, at the width that rocRAND's overloads tell apart.
template <typename T, typename Function>
Distribution OfWord(Word word, Function function) {
  return Single<T>(1, [=](Words w) -> T {
    if (word == Word::kQuasi64) return function(static_cast<unsigned long long>(w[0]));
    return function(word == Word::kMrg ? roc::mrg_uniform_distribution_uint<Mrg>(w[0])
                                       : static_cast<unsigned>(w[0]));
  });
}

}  // namespace

void Distribution::Draw(const uint64_t* words, char* out, size_t count) const {
  if (count >= outputs) return convert(words, out);
  double all[2];
  convert(words, all);
  std::memcpy(out, all, count * size);
}

Distribution Bits(Word word, size_t size) {
  if (size == sizeof(uint64_t)) return Single<uint64_t>(1, [](Words w) { return w[0]; });
  return OfWord<unsigned>(word, [](auto bits) { return bits >> 8 * (sizeof bits - sizeof(unsigned)); });
}

template <>
Distribution Uniform<float>(Word word) {
  if (word == Word::kMrg)
    return Single<float>(1, [](Words w) { return roc::mrg_uniform_distribution<Mrg>(w[0]); });
  return OfWord<float>(word, [](auto bits) { return roc::uniform_distribution(bits); });
}

template <>
Distribution Uniform<double>(Word word) {
  if (word == Word::kMrg)
    return Single<double>(1, [](Words w) { return roc::mrg_uniform_distribution_double<Mrg>(w[0]); });
  if (word == Word::kBits32)
    return Single<double>(2, [](Words w) { return roc::uniform_distribution_double(w[0], w[1]); });
  return OfWord<double>(word, [](auto bits) { return roc::uniform_distribution_double(bits); });
}

template <typename T>
Distribution Normal(Word word, T mean, T deviation, bool logarithmic) {
  constexpr bool kIsFloat = std::is_same_v<T, float>;
  const auto shape = [=](T x) { return logarithmic ? std::exp(mean + x * deviation) : mean + x * deviation; };
  if (word == Word::kQuasi32 || word == Word::kQuasi64) {
    return OfWord<T>(word, [=](auto bits) {
      return shape(kIsFloat ? roc::normal_distribution(bits) : roc::normal_distribution_double(bits));
    });
  }
  const auto pair = [=](Words w) {
    const unsigned a = w[0], b = w[1];
    if constexpr (kIsFloat) {
      return word == Word::kMrg ? roc::mrg_normal_distribution2<Mrg>(a, b) : roc::normal_distribution2(a, b);
    } else {
      return word == Word::kMrg ? roc::mrg_normal_distribution_double2<Mrg>(a, b)
                                : roc::normal_distribution_double2(make_uint4(a, b, w[2], w[3]));
    }
  };
  return {sizeof(T), kIsFloat || word == Word::kMrg ? 2u : 4u, 2, [=](Words words, void* out) {
            const auto both = pair(words);
            const T numbers[] = {shape(both.x), shape(both.y)};
            std::memcpy(out, numbers, sizeof numbers);
          }};
}

template Distribution Normal(Word, float, float, bool);
template Distribution Normal(Word, double, double, bool);

// The same seed gives the same numbers only if the table is cut and paired off in rocRAND's order.
PoissonTable::PoissonTable(double lambda) : first(lambda) {
  constexpr double kNegligible = 1e-12;
  const auto chance = [=](double k) { return std::exp(k * std::log(lambda) - std::lgamma(k + 1) - lambda); };
  std::deque<double> chances{chance(first)};
  while (chance(first + chances.size()) >= kNegligible) chances.push_back(chance(first + chances.size()));
  while (first > 0 && chance(first - 1) >= kNegligible) chances.push_front(chance(--first));
  const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
  for (double& each : chances) each /= total;
  std::partial_sum(chances.begin(), chances.end(), std::back_inserter(cumulative));

  // Vose's alias method: each column that is short of the average is topped up from one that is not.
  const size_t size = chances.size();
  const double average = 1.0 / size;
  own_share.assign(size, 1);
  alias.assign(size, 0);
  std::vector<unsigned> short_ones, full_ones;
  const auto file = [&](unsigned column) {
    (chances[column] < average ? short_ones : full_ones).push_back(column);
  };
  for (unsigned column = 0; column < size; ++column) file(column);
  while (!short_ones.empty() && !full_ones.empty()) {
    const unsigned taker = short_ones.back(), giver = full_ones.back();
    short_ones.pop_back();
    full_ones.pop_back();
    own_share[taker] = chances[taker] * size;
    alias[taker] = giver;
    chances[giver] = chances[giver] + chances[taker] - average;
    file(giver);
  }
}

Distribution Poisson(Word word, double lambda) {
  if (lambda > roc::lambda_threshold_huge) {
    return OfWord<unsigned>(word, [=](auto bits) {
      return std::round(std::sqrt(lambda) * roc::normal_distribution_double(bits) + lambda);
    });
  }
  const auto table = std::make_shared<PoissonTable>(lambda);
  const bool keeps_order = word == Word::kQuasi32 || word == Word::kQuasi64;
  return OfWord<unsigned>(word, [=](auto bits) {
    const rocrand_discrete_distribution_st view{static_cast<unsigned>(table->alias.size()), table->first,
                                                table->alias.data(), table->own_share.data(),
                                                table->cumulative.data()};
    return keeps_order ? roc::discrete_cdf(bits, view) : roc::discrete_alias(bits, view);
  });
}

}  // namespace rules_hip::cpu::rng
