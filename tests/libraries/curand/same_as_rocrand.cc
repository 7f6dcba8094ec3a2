// The CPU device's hipRAND gives the numbers of ROCm's. With --record, a program that is linked against
// the real hipRAND prints testdata/rocrand.inc. That needs no GPU, since it uses the generators on the host.
// The scrambled ones are left out: on the host, rocRAND 7.2 scrambles with other constants than on a GPU.
#include <hiprand/hiprand.h>

#include <cmath>
#include <cstring>
#include <vector>

#include "tests/conformance/expect.h"

constexpr double kRecorded[] = {
#include "tests/libraries/curand/testdata/rocrand.inc"
};

// More than one number for each of a launch's threads.
constexpr size_t kLong = 1100000;

std::vector<double> digests;

// A sum that any change of a number or of its place changes.
template <typename T, typename Generate>
void digest(const Generate& generate, size_t longest = 600) {
  static T* const buffer = static_cast<T*>(std::aligned_alloc(256, (kLong + 32) * 8));
  double sum = 0;
  // Where the array starts, and its length.
  for (const auto& [start, count] : {std::pair<int, size_t>{0, 1000}, {1, 6}, {0, 3}, {3, longest}}) {
    OK(generate(buffer + start, count));
    for (size_t i = 0; i < count; ++i) sum += buffer[start + i] * std::sin(i + 1.0) / std::sqrt(count);
  }
  digests.push_back(sum);
}

int main(int argc, char** argv) {
  for (const auto type :
       {HIPRAND_RNG_PSEUDO_XORWOW, HIPRAND_RNG_PSEUDO_MRG32K3A, HIPRAND_RNG_PSEUDO_MTGP32,
        HIPRAND_RNG_PSEUDO_PHILOX4_32_10, HIPRAND_RNG_QUASI_SOBOL32, HIPRAND_RNG_QUASI_SOBOL64}) {
    hiprandGenerator_t g;
    OK(hiprandCreateGeneratorHost(&g, type));
    const auto bits = [&](unsigned* out, size_t n) { return hiprandGenerate(g, out, n); };
    digest<unsigned>(bits);
    if (type < HIPRAND_RNG_QUASI_DEFAULT) OK(hiprandSetPseudoRandomGeneratorSeed(g, 0x123456789ull));
    if (type != HIPRAND_RNG_PSEUDO_MTGP32) OK(hiprandSetGeneratorOffset(g, 200001));
    digest<float>([&](float* out, size_t n) { return hiprandGenerateUniform(g, out, n); }, kLong);
    digest<double>([&](double* out, size_t n) { return hiprandGenerateUniformDouble(g, out, n); });
    digest<float>([&](float* out, size_t n) { return hiprandGenerateNormal(g, out, n, 1, 2); });
    digest<double>([&](double* out, size_t n) { return hiprandGenerateNormalDouble(g, out, n, 1, 2); });
    digest<float>([&](float* out, size_t n) { return hiprandGenerateLogNormal(g, out, n, 1, 0.5); });
    digest<double>([&](double* out, size_t n) { return hiprandGenerateLogNormalDouble(g, out, n, 1, 0.5); });
    for (const double lambda : {0.5, 123.4, 1e5}) {
      digest<unsigned>([&](unsigned* out, size_t n) { return hiprandGeneratePoisson(g, out, n, lambda); });
    }
    if (type > HIPRAND_RNG_QUASI_DEFAULT) OK(hiprandSetQuasiRandomGeneratorDimensions(g, 3));
    digest<unsigned>([&](unsigned* out, size_t n) { return bits(out, (n + 2) / 3 * 3); });
    OK(hiprandDestroyGenerator(g));
  }
  if (argc == 2 && std::strcmp(argv[1], "--record") == 0) {
    for (const double each : digests) std::printf("%.12g,\n", each);
    return 0;
  }
  EXPECT(digests.size() == std::size(kRecorded));
  for (size_t i = 0; i < digests.size() && i < std::size(kRecorded); ++i) {
    const bool same = std::fabs(digests[i] - kRecorded[i]) <= 1e-5 + 1e-10 * std::fabs(kRecorded[i]);
    if (!same) std::printf("digest %zu is %.12g, not %.12g\n", i, digests[i], kRecorded[i]);
    EXPECT(same);
  }
  return finish();
}
