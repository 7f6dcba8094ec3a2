// What turns an engine's words into numbers. The arithmetic is that of rocRAND's device functions.
#ifndef RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RAND_DISTRIBUTION_H_
#define RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RAND_DISTRIBUTION_H_

#include <stdio.h>  // rocRAND's headers call printf without declaring it.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace rules_hip::cpu::rng {

// What an engine's word is.
enum class Word { kBits32, kMrg, kQuasi32, kQuasi64 };

struct Distribution {
  static constexpr unsigned kMaxInputs = 4;

  // Stores the first `count` of the numbers that one set of words gives.
  void Draw(const uint64_t* words, char* out, size_t count) const;

  size_t size;  // Of a number.
  unsigned inputs, outputs;
  std::function<void(const uint64_t* words, void* out)> convert;
};

Distribution Bits(Word word, size_t size);

// T is float or double.
template <typename T>
Distribution Uniform(Word word);
template <typename T>
Distribution Normal(Word word, T mean, T deviation, bool logarithmic);

Distribution Poisson(Word word, double lambda);

// The arrays of a rocrand_discrete_distribution_st.
struct PoissonTable {
  explicit PoissonTable(double lambda);

  unsigned first;
  std::vector<double> cumulative, own_share;
  std::vector<unsigned> alias;
};

}  // namespace rules_hip::cpu::rng

#endif  // RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RAND_DISTRIBUTION_H_
