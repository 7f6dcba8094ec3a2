// The tables of the Sobol generators, which are in the SDK's rocRAND library and not in its headers.
#ifndef RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RAND_TABLES_H_
#define RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RAND_TABLES_H_

namespace rules_hip::cpu::rng {

inline constexpr unsigned kSobolDimensions = 20000;

// Bits is unsigned or unsigned long long.
template <typename Bits>
struct SobolTables {
  // Fails if the SDK has none.
  static SobolTables Get(bool scrambled);

  const Bits* directions;  // For each dimension, one for each bit.
  const Bits* scrambles;   // One for each dimension, or null.
};

}  // namespace rules_hip::cpu::rng

#endif  // RULES_HIP_TOOLCHAIN_CPU_LIBRARIES_RAND_TABLES_H_
