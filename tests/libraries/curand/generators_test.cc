// What cuRAND's host functions promise, whichever numbers a seed gives.
#include <curand.h>

#include <algorithm>

#include "tests/conformance/array.h"
#include "tests/conformance/expect.h"

constexpr int kCount = 1 << 14;

template <typename T>
bool has_moments(const Array<T>& numbers, double mean, double deviation) {
  double sum = 0, squares = 0;
  for (const T x : numbers.read()) sum += x, squares += (x - mean) * (x - mean);
  return std::fabs(sum / kCount - mean) < 0.05 * deviation &&
         std::fabs(std::sqrt(squares / kCount) / deviation - 1) < 0.05;
}

void distributions(curandRngType_t type) {
  const Array<float> floats(kCount);
  const Array<double> doubles(kCount);
  const Array<unsigned> counts(kCount);
  curandGenerator_t generator;
  OK(curandCreateGenerator(&generator, type));
  OK(curandGenerateUniform(generator, floats, kCount));
  OK(curandGenerateNormalDouble(generator, doubles, kCount, 3, 2));
  EXPECT(has_moments(floats, 0.5, std::sqrt(1.0 / 12)) && has_moments(doubles, 3, 2));
  OK(curandGenerateLogNormal(generator, floats, kCount, 0, 0.25));
  EXPECT(has_moments(floats, 1.0317, 0.2620));
  if (type != CURAND_RNG_QUASI_SCRAMBLED_SOBOL64) {
    OK(curandGeneratePoisson(generator, counts, kCount, 9));
    EXPECT(has_moments(counts, 9, 3));
  }
  OK(curandDestroyGenerator(generator));
}

// A seed and an offset name a place in one sequence, on the device and on the host.
void sequences(curandRngType_t type) {
  const Array<unsigned> whole(100), rest(90);
  std::vector<unsigned> on_host(100);
  curandGenerator_t generator, host;
  OK(curandCreateGenerator(&generator, type));
  OK(curandCreateGeneratorHost(&host, type));
  OK(curandSetPseudoRandomGeneratorSeed(generator, 7));
  OK(curandSetPseudoRandomGeneratorSeed(host, 7));
  OK(curandGenerate(generator, whole, 100));
  OK(curandSetGeneratorOffset(generator, 10));
  OK(curandGenerate(generator, rest, 90));
  OK(curandGenerate(host, on_host.data(), 100));
  EXPECT(whole.read() == on_host && std::equal(on_host.begin() + 10, on_host.end(), rest.read().begin()));
  OK(curandSetPseudoRandomGeneratorSeed(host, 8));
  OK(curandGenerate(host, on_host.data(), 100));
  EXPECT(whole.read() != on_host);
  EXPECT(curandSetQuasiRandomGeneratorDimensions(generator, 2) == CURAND_STATUS_TYPE_ERROR);
  OK(curandDestroyGenerator(generator));
  OK(curandDestroyGenerator(host));
}

void sobol() {
  const Array<float> points(12);
  curandGenerator_t generator;
  OK(curandCreateGenerator(&generator, CURAND_RNG_QUASI_SOBOL32));
  OK(curandSetQuasiRandomGeneratorDimensions(generator, 3));
  EXPECT(curandGenerateUniform(generator, points, 10) == CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  OK(curandGenerateUniform(generator, points, 12));
  EXPECT(near(points.read(), {0, 0.5, 0.75, 0.25, 0, 0.5, 0.25, 0.75, 0, 0.5, 0.25, 0.75}));
  curandDirectionVectors32_t* directions;
  OK(curandGetDirectionVectors32(&directions, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
  EXPECT(directions[0][1] == 0x40000000 && directions[1][1] == 0xc0000000);
  OK(curandDestroyGenerator(generator));

  const Array<unsigned> words(4);
  unsigned* scrambles;
  OK(curandGetScrambleConstants32(&scrambles));
  OK(curandGetDirectionVectors32(&directions, CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6));
  OK(curandCreateGenerator(&generator, CURAND_RNG_QUASI_SCRAMBLED_SOBOL32));
  OK(curandSetQuasiRandomGeneratorDimensions(generator, 2));
  OK(curandGenerate(generator, words, 4));
  EXPECT(words.read() == std::vector{scrambles[0], scrambles[0] ^ directions[0][0], scrambles[1],
                                     scrambles[1] ^ directions[1][0]});
  OK(curandDestroyGenerator(generator));
}

int main() {
  for (const auto type : {CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_MRG32K3A, CURAND_RNG_PSEUDO_MTGP32,
                          CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_RNG_QUASI_SCRAMBLED_SOBOL64}) {
    distributions(type);
  }
  sequences(CURAND_RNG_PSEUDO_XORWOW);
  sequences(CURAND_RNG_PSEUDO_MRG32K3A);
  sobol();
  return finish();
}
