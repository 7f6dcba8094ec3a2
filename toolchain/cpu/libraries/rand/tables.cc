#include "toolchain/cpu/libraries/rand/tables.h"

#include <rocrand/rocrand_scrambled_sobol32_constants.h>
#include <rocrand/rocrand_scrambled_sobol64_constants.h>

#include "toolchain/cpu/libraries/rand/api.h"

// The symbols that BUILD.bazel lists, one after another.
extern "C" __attribute__((visibility("hidden"))) const char directions_start[], directions_end[];
asm(".pushsection .rodata\n"
    ".balign 8\n"
    "directions_start: .incbin \"" DIRECTIONS
    "\"\n"
    "directions_end:\n"
    ".popsection");

namespace rules_hip::cpu::rng {
namespace {

template <typename Bits>
constexpr size_t kTableBytes = kSobolDimensions * 8 * sizeof(Bits) * sizeof(Bits);

template <typename Bits>
SobolTables<Bits> At(size_t offset, bool scrambled, const Bits* scrambles) {
  if (directions_end - directions_start != 2 * (kTableBytes<uint32_t> + kTableBytes<uint64_t>)) {
    Api::FailUnimplemented("a Sobol generator, with a ROCm SDK that lacks the library of rocRAND,");
  }
  return {reinterpret_cast<const Bits*>(directions_start + offset + scrambled * kTableBytes<Bits>),
          scrambled ? scrambles : nullptr};
}

}  // namespace

template <>
SobolTables<unsigned> SobolTables<unsigned>::Get(bool scrambled) {
  return At(0, scrambled, h_scrambled_sobol32_constants);
}

template <>
SobolTables<unsigned long long> SobolTables<unsigned long long>::Get(bool scrambled) {
  return At(2 * kTableBytes<uint32_t>, scrambled, h_scrambled_sobol64_constants);
}

}  // namespace rules_hip::cpu::rng
